"""A raw message from whatever a student has: a saved mail, its pasted source, or only its words."""

import email
import re

from bs4 import UnicodeDammit

from autograder.explore import InputError

# The headers that a mail program writes, up to the empty line. An mbox has one more line first.
FULL_HEAD = re.compile(rb"(From [^\n]*\n)?([\w-]+:[^\n]*\n([ \t][^\n]*\n)*)+\r?\n")
BY_A_PROGRAM = re.compile(rb"(?im)^(received|return-path|message-id|mime-version|content-type):")
# Those that a person types, or copies from the screen. Any other line is a part of the text.
TYPED_HEAD = re.compile(rb"(?i)((subject|from|to|cc|date|sent|reply-to):[^\n]*\n)*")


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
    return "Message-ID" not in (message := email.message_from_bytes(content)) and not (
        content.isascii() or message.is_multipart() or message.get_content_charset()
    )
