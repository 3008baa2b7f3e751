"""Text from the files that people save."""


def text_of(content: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
