"""Putting an earlier model's code into today's files, without changing anything else."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from autograder.source import reach, statements
from autograder.source.statements import Statement

Code = dict[str, list[Statement]]  # By path.


class CannotRestoreError(Exception):
    """Its text says why, as the end of a sentence for the student."""


def restored(
    module: str, name: str, others: Collection[str], old: dict[str, str], now: dict[str, str]
) -> dict[str, str]:
    """Return the new text of each file that changes. `others` are the names of the other tasks."""
    if all(now.get(path) == text for path, text in old.items()):
        return {}
    contents = {path: text.encode(errors="surrogateescape") for path, text in now.items()}
    # Another module is at stake only if it uses one of the model's files.
    users = [reach.files_reached(reach.top_name(path), contents, ()) for path in now]
    at_stake = {path for paths in users if old.keys() & paths for path in paths}
    earlier, today = _read(old), _read({path: now[path] for path in now if path in at_stake})
    wanted, present = (_model(code, module, name) for code in (earlier, today))
    # What the earlier model used may still stand in a file, though today's model does without it.
    names = {(path, own) for one, path in wanted.items() for own in one.defines}
    for path, found in today.items():
        named = (one for one in found if one.defines and not one.is_import)
        present |= {one: path for one in named if all((path, n) in names for n in one.defines)}
    needed = _needed_by_the_rest(today, name, others, present, wanted)
    texts = {}
    for path, found in earlier.items():
        own = [one for one in found if one in wanted]
        if path not in now:
            texts[path] = old[path]
            continue
        _require_same_effects(path, own, found, today[path], [*wanted, *present])
        spare = [one for one in today[path] if one in present and one not in needed]
        texts[path] = _merged(now[path], today[path], found, own, spare, needed)
    after = _model(_read({path: now[path] for path in today} | texts), module, name)
    if _in_short(after) != _in_short(wanted):
        raise CannotRestoreError("your code is now arranged too differently")
    return {path: text for path, text in texts.items() if text != now.get(path)}


def _read(texts: dict[str, str]) -> Code:
    code = {path: statements.split(text.removeprefix("\ufeff")) for path, text in texts.items()}
    for path, found in code.items():
        for one, before in zip(found, [None, *found], strict=False):
            if not one.node:
                raise CannotRestoreError(f"{path} has a syntax error")
            if before and before.lines.stop > one.lines.start:
                raise CannotRestoreError(f"{path} has two statements on one line")
    return code


def _model(code: Code, module: str, name: str) -> dict[Statement, str]:
    running = {path: statements.run_on_import(found) for path, found in code.items()}
    return _sure(reach.Program(running).from_name(module, name))


def _sure(reached: reach.Reach) -> dict[Statement, str]:
    if not reached.is_sure:
        raise CannotRestoreError("the code looks names up while it runs")
    return reached.statements


def _needed_by_the_rest(
    today: Code,
    name: str,
    others: Collection[str],
    present: dict[Statement, str],
    wanted: dict[Statement, str],
) -> set[Statement]:
    """Return the other tasks, whatever else is no part of the model, and all that those use."""
    # What calls the model is meant to get the earlier one.
    program = reach.Program(
        {path: [one for one in found if name not in one.defines] for path, found in today.items()}
    )
    same = {(path, one.code) for one, path in wanted.items()}
    rest = [
        one
        for one, path in program.homes.items()
        if one.defines.intersection(others) or not (one in present or (path, one.code) in same)
    ]
    return {*rest, *_sure(program.from_statements(rest))}


def _require_same_effects(
    path: str,
    own: list[Statement],
    earlier: list[Statement],
    today: list[Statement],
    models: list[Statement],
) -> None:
    """A line such as `tune(SETTINGS)` may change the model, though it defines none of it."""
    names = {name for one in own if not one.is_definition for name in one.defines}
    old, new = (
        [
            one.code
            for one in statements.run_on_import(found)
            if not (one.defines or one in models)
            and any(read[0] in names for node in one.nodes for read in reach.names_read(node))
        ]
        for found in (earlier, today)
    )
    if old != new:
        raise CannotRestoreError(f"other lines of {path} that may affect it have changed")


def _merged(
    text: str,
    today: list[Statement],
    earlier: list[Statement],
    own: list[Statement],
    spare: list[Statement],
    needed: set[Statement],
) -> str:
    """Take the `spare` statements out of today's text, and put those of `own` in."""
    parts = {part.code for one in earlier for part in statements.one_name_each(one)}
    codes = {one.code for one in own}
    gone = [
        one
        for one in spare
        if one.code not in codes
        and not (one.is_import and parts & {part.code for part in statements.one_name_each(one)})
    ]
    kept = [one for one in today if one not in gone]
    held = {part.code for one in kept for part in statements.one_name_each(one)}
    added: dict[int, list[str]] = defaultdict(list)  # By the line that they go in front of.
    for one in own:
        lacking = [part for part in statements.one_name_each(one) if part.code not in held]
        names = {name for part in lacking for name in part.defines}
        if shared := [n for other in kept if other in needed for n in other.defines & names]:
            raise CannotRestoreError(f"{min(shared)} has changed since, and other code needs it")
        if lacking and not one.is_import and not names:
            _require_unshared(one, needed)
        is_whole = len(lacking) == len(statements.one_name_each(one))
        texts = [one.text] if is_whole else [part.text for part in lacking]
        line, is_replacing = _place_for(one, earlier, today, gone)
        gap = [""] * 2 * (one.is_definition and not is_replacing and bool(texts))
        added[line] += [*texts, *gap]
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    # Split where Python does. `splitlines` also splits at a form feed.
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text.removeprefix(mark))
    ending = "\r\n" if "\r\n" in text else "\n"
    for one in gone:
        lines[one.lines] = [""] * len(lines[one.lines])
    lines.append("")
    for line, texts in added.items():
        start = ending if texts and line and lines[line - 1][-1:] not in ("", "\r", "\n") else ""
        new = "".join(f"{piece}\n" for piece in texts).replace("\n", ending)
        lines[line] = start + new + lines[line]
    return mark + "".join(lines)


def _require_unshared(change: Statement, needed: set[Statement]) -> None:
    """A line such as `STEPS.append(...)` must not come back to a name that other code reads."""
    read = {dotted[0] for node in change.nodes for dotted in reach.names_read(node)}
    variables = [one for one in needed if not (one.is_import or one.is_definition)]
    if shared := [name for one in variables for name in one.defines & read]:
        raise CannotRestoreError(f"{min(shared)} has changed since, and other code needs it")


def _place_for(
    one: Statement, earlier: list[Statement], today: list[Statement], gone: list[Statement]
) -> tuple[int, bool]:
    """Return today's line for an old statement, and whether it takes another's place there."""

    def counterparts(old: Statement) -> list[Statement]:
        return [new for new in today if new.defines & old.defines or new.code == old.code]

    if replaced := [new for new in counterparts(one) if new in gone]:
        return replaced[0].lines.start, True
    later = [new for old in earlier[earlier.index(one) + 1 :] for new in counterparts(old)]
    end = today[-1].lines.stop if today else 0
    return min((new.lines.start for new in later), default=end), False


def _in_short(model: dict[Statement, str]) -> tuple[set[tuple[str, str]], list[tuple[str, str]]]:
    """Return a model's code, and its order too if any of it does more than define a function."""
    read = {d[0] for one in model for node in one.nodes for d in reach.names_read(node)}
    imports = _imports(model, read | {statements.ANY_NAME})
    ordered = sorted(model, key=lambda one: (model[one], one.lines.start))
    rest = [(model[one], one.code) for one in ordered if not one.is_import]
    is_any_order = all(one.is_import or one.code.startswith("def ") for one in model)
    return set(imports), sorted(rest) if is_any_order else rest


def _imports(model: dict[Statement, str], read: set[str]) -> Iterable[tuple[str, str]]:
    for one, path in model.items():
        for part in statements.one_name_each(one) if one.is_import else ():
            if part.defines & read:
                yield path, part.code
