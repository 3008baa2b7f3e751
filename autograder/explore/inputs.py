"""A student's own input, from a command, a cell or the page, as a subject's `read` wants it."""

import io
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from autograder.explore.cards import Card
from autograder.explore.subject import InputError, Subject

MAX_TEXT_BYTES = 2_000_000
MAX_PICTURE_BYTES = 20_000_000
MAX_BYTES_IN_ALL = 100_000_000
MAX_PIXELS = 60_000_000
LONGEST_SIDE = 400  # A larger picture is made this small before anything else looks at it.
PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")

# One word that ends like a file's name, and is no web address.
FILE_NAME = re.compile(r"(?!\w+://)[^\s@]+\.(eml|txt|csv|msg|mbox|html?|pdf|docx?|png|jpe?g)", re.I)
TABLE_NAME = re.compile(r"\.(csv|tsv|xlsx?|ods)$", re.I)


@dataclass(frozen=True, eq=False)
class Batch:
    X: Any
    names: list[str]  # Where each row came from, such as a file or a line.
    titles: list[str]
    card: Card  # Of the first row.
    remarks: dict[int, str] = field(default_factory=dict)  # By row.
    notes: list[str] = field(default_factory=list)  # What was left out.


def understood(subject: Subject, inputs: Sequence[Any], example: str) -> list[tuple[str, Any]]:
    """Return each separate input, after its file's name if it has one.

    `example` is a whole command that would work, for a message to show.
    """
    if not inputs:
        raise InputError(f"Give your model something to try, as in:\n{example}")
    if subject.form == "fields":
        return [("", _fields(inputs, example))]
    # Words without quotes round them are one text.
    are_words = all(isinstance(one, str) and not _names_a_file(one) for one in inputs)
    return each_alone(
        subject, [" ".join(inputs)] if are_words and subject.form == "text" else inputs
    )


def each_alone(subject: Subject, inputs: Sequence[Any]) -> list[tuple[str, Any]]:
    """Return each file's name and bytes. Any other input stays as it is, with no name."""
    files = {
        place: Path(one)
        for place, one in enumerate(inputs)
        if isinstance(one, Path)
        or (isinstance(one, str) and (subject.form == "drawing" or _names_a_file(one)))
    }
    if sum(map(size_of, files.values())) > MAX_BYTES_IN_ALL:
        raise InputError(f"That is over the limit of {MAX_BYTES_IN_ALL:,} bytes. Try a part of it.")
    return [
        (str(one), _content(files[place])) if place in files else ("", one)
        for place, one in enumerate(inputs)
    ]


def checked(subject: Subject, given: Any, name: str) -> Any:
    """Return one input as the subject's `read` wants it."""
    if subject.form == "fields":
        return given
    if TABLE_NAME.search(name):
        raise InputError(f"{name} is a table, but this model takes one file for each input.")
    return _picture(given, name) if subject.form == "drawing" else checked_text(given)


def read_picture(content: bytes, name: str) -> np.ndarray:
    """Return rows of grey pixels, from 0 for black to 255 for white."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=PICTURE_FORMATS)
        if opened.width * opened.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        picture = ImageOps.exif_transpose(opened)
        if picture.mode.startswith(("I", "F")):  # These have more than 256 greys.
            deep = np.asarray(picture, dtype=float)
            picture = Image.fromarray((deep * 255 / max(deep.max(), 1)).clip(0).astype(np.uint8))
        picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"{name} has over {MAX_PIXELS:,} pixels. Make it smaller.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{name} is not a picture that I can read. Use PNG or JPEG.") from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    grey, opacity = np.moveaxis(np.asarray(picture.convert("LA"), dtype=float), -1, 0)
    cover = opacity / 255
    # Behind a mostly see-through picture goes whatever makes its ink show.
    is_light_ink = 0 < cover.mean() < 0.5 and np.average(grey, weights=cover) > 127
    return grey * cover + (0 if is_light_ink else 255) * (1 - cover)


def _picture(given: Any, name: str) -> np.ndarray:
    if isinstance(given, bytes):
        if len(given) > MAX_PICTURE_BYTES:
            raise InputError(f"{name} is over the limit of {MAX_PICTURE_BYTES:,} bytes.")
        return read_picture(given, name)
    try:
        pixels = np.array(given, dtype=float)
    except (TypeError, ValueError):
        pixels = np.array(np.nan)
    if pixels.ndim not in (1, 2) or not pixels.size or not np.isfinite(pixels).all():
        raise InputError("Give the name of a picture's file, or an array of grey pixels.")
    return pixels


def checked_text(given: Any) -> str | bytes:
    if not isinstance(given, str | bytes):
        raise InputError(f"Give some text or a file's name, not a {type(given).__name__}.")
    if len(given) > MAX_TEXT_BYTES:
        raise InputError(f"That is over the limit of {MAX_TEXT_BYTES:,} bytes.")
    return given


def _fields(inputs: Sequence[Any], example: str) -> dict[str, str]:
    pairs: list[tuple[str, str]] = []
    for one in inputs:
        if hasattr(one, "columns") and len(one) == 1:
            one = one.iloc[0]
        if isinstance(one, Mapping) or (hasattr(one, "index") and hasattr(one, "name")):
            pairs += [(str(name), str(value)) for name, value in one.items()]
        elif isinstance(one, str) and "=" in one.strip("="):
            # One text may hold several, and a value may hold spaces.
            for pair in re.split(r"[,;]?\s+(?=\w+\s*=)", one.strip().rstrip(",;")):
                name, _, value = pair.partition("=")
                pairs.append((name.strip(), value))
        else:
            raise InputError(f"Write each value after its column's name and =, as in:\n{example}")
    names = [name for name, _ in pairs]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{twice} is given twice.")
    return dict(pairs)


def _is_file(given: Any) -> bool:
    return isinstance(given, str | Path) and os.path.isfile(given)


def _names_a_file(text: str) -> bool:
    """A mistyped name must not be judged as if it were the text."""
    is_path = "\n" not in text and "://" not in text and os.path.isdir(os.path.dirname(text))
    return _is_file(text) or is_path or bool(FILE_NAME.fullmatch(text))


def size_of(path: Path) -> int:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder, where I expected a file.")
    if not _is_file(path):
        raise InputError(
            f"There is no file {path}. Check its name, and the folder that you are in."
        )
    return path.stat().st_size


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
