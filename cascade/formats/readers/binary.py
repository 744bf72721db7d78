"""Refusing what is not text, by its true cause."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator

from cascade.errors import InputError, Place

SAVE_AS = {
    **dict.fromkeys([".doc", ".docx", ".odt", ".pdf", ".ppt", ".pptx", ".rtf"], "plain text"),
    **dict.fromkeys([".epub", ".msg", ".pages"], "plain text"),
    **dict.fromkeys([".ods", ".xls", ".xlsx", ".sqlite"], "CSV"),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive"], "HTML"),
}
_ARCHIVES = ("7z", "bz2", "gz", "lz", "lz4", "rar", "tar", "xz", "Z", "zip", "zst")
_SAMPLE = 8192
# Old newswire has a few control characters, so only a high share shows binary data.
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_STARTS_LIKE_TEXT = re.compile(rb"%PDF-|\{\\rtf|BZh\d1AY&SY")
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def only_text(chunks: Iterable[bytes], file: str, encoding: str) -> Iterator[bytes]:
    """The same chunks, unless the first shows that they are not text."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    if cause := _cause(first[:_SAMPLE], encoding):
        raise InputError(cause, Place(file))
    yield first
    yield from chunks


def save_as(suffix: str) -> str:
    return f"Cannot read {suffix} files. Save it as {SAVE_AS[suffix]}, and give that file."


def _cause(start: bytes, encoding: str) -> str | None:
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    for mark, name in _WIDE_MARKS.items():
        if start.startswith(mark):
            return None if is_wide else f"This is {name.upper()} text. Give --encoding {name}."
    is_binary = len(_CONTROL.findall(start)) > 2 + len(start) // 16
    if not is_binary and b"\0" not in start and not _STARTS_LIKE_TEXT.match(start):
        return None
    if is_binary and (wide := _wide_encoding(start)):
        advice = f"This is {wide[:6].upper()} text with no byte-order mark. Give --encoding {wide}."
        return None if encoding == wide else advice
    import filetype

    kind = filetype.guess(start)
    if kind is None:
        return "This is binary data, not text." if is_binary and not is_wide else None
    if f".{kind.extension}" in SAVE_AS:
        return save_as(f".{kind.extension}")
    advice = " Unpack it, and give the files in it." if kind.extension in _ARCHIVES else ""
    return f"This is a {kind.extension} file ({kind.mime}), not text.{advice}"


def _wide_encoding(start: bytes) -> str | None:
    """The form of UTF-16 or UTF-32 in which the bytes are mostly printable ASCII."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        text = start.decode(name, "replace")
        if len(re.findall(r"[\s -~]", text)) > 0.8 * len(text):
            return name
    return None
