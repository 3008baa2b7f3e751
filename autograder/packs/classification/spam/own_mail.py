"""A raw message from whatever a student has: a saved mail, its pasted source, or only its words."""

import codecs
import email
import re
from email.message import Message

from bs4 import UnicodeDammit

from autograder.explore import InputError

# The headers that a mail program writes, up to the empty line. An mbox has one more line first.
FULL_HEAD = re.compile(rb"(From [^\n]*\n)?([!-9;-~]+:[^\n]*\n([ \t][^\n]*\n)*)+\r?\n")
BY_A_PROGRAM = re.compile(rb"(?im)^(received|return-path|message-id|mime-version|content-type):")
# Those that a person types, or copies from the screen. Any other line is a part of the text.
TYPED_HEAD = re.compile(rb"(?i)((subject|from|to|cc|date|sent|reply-to):[^\n]*\n)*")
# The line that starts each message of an mbox, with a sender and a time or with neither.
ENVELOPE = re.compile(rb"(?m)^From (?:-? ?|\S.{0,200}\d:\d\d.{0,20}\d{4}.{0,40})\r?\n(?=[\w-]+:)")


def messages_in(content: bytes) -> list[bytes]:
    """Return the messages of an mbox. Any other file is one message."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    box = content.decode("utf-16", "replace").encode() if is_wide else content
    box = box.removeprefix(codecs.BOM_UTF8).lstrip()
    if not ENVELOPE.match(box):
        return [content]
    starts = [envelope.start() for envelope in ENVELOPE.finditer(box)]
    messages = [box[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    # The course's own mail keeps that line. In a typed mail, it would be taken for the text.
    return [raw if _is_source(raw) else raw.partition(b"\n")[2] for raw in messages]


def head_of(raw: bytes) -> Message:
    """Parse only the headers, which is much quicker."""
    return email.message_from_bytes(re.split(rb"\n\r?\n", raw, maxsplit=1)[0])


def as_mail(given: str | bytes) -> bytes:
    if isinstance(given, bytes):
        if _is_source(given) and not _needs_charset(given):
            return given
        given = UnicodeDammit(given, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in given:
        raise InputError("That is not text. Save the mail as an .eml or a .txt file, or paste it.")
    content = given.strip().replace("\r\n", "\n").encode(errors="replace") + b"\n"
    if not content.strip():
        raise InputError("That mail is empty.")
    if not _is_source(content):
        head = TYPED_HEAD.match(content)
        assert head
        body = content[head.end() :].lstrip(b"\n")
        return head[0] + b"Content-Type: text/plain; charset=utf-8\n\n" + body
    message = email.message_from_bytes(content)
    if content.isascii() or message.is_multipart():
        return content
    message.set_param("charset", "utf-8")  # Whatever it was before, that is what it is now.
    return message.as_bytes()


def _is_source(content: bytes) -> bool:
    head = FULL_HEAD.match(content[:100_000])
    return bool(head and BY_A_PROGRAM.search(head[0]))


def _needs_charset(content: bytes) -> bool:
    """A mail that was sent stays as it is. One typed into a file may be in any charset."""
    if content.isascii() or "Message-ID" in head_of(content):
        return False
    message = email.message_from_bytes(content)
    return not (message.is_multipart() or message.get_content_charset())
