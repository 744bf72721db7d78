"""Removing the HTML entities, tags and e-mail quoting that are left in a story's text.

An HTML parser would take a ticker such as `<ACME.N>` or `<Acme Corp>` for a tag and drop it, so
tags are recognised one by one, and whatever may be prose stays.
"""

from __future__ import annotations

import re

_BLOCK = (
    "address|article|aside|blockquote|body|caption|center|dd|div|dl|dt|figcaption|figure|footer|"
    "h1|h2|h3|h4|h5|h6|head|header|hr|html|li|main|nav|ol|p|pre|section|table|tbody|thead|title|"
    "tr|ul"
)
_INLINE = "a|abbr|b|br|cite|code|em|font|i|img|mark|small|span|strong|sub|sup|td|th|u|wbr"
_KNOWN = frozenset(f"{_BLOCK}|{_INLINE}".split("|"))
_REPLACEMENTS = {**dict.fromkeys(_BLOCK.split("|"), "\n\n"), "br": "\n", "td": " ", "th": " "}
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,31};)")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w:-]*+)(\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?(/?)>""",
)
_CLOSING = re.compile(r"</([A-Za-z][\w:-]*+)\s*+>")
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1\s*>"
    r"|<(?:!DOCTYPE|\?xml)[^<>]*>|<!\[CDATA\[|\]\]>",
    re.DOTALL | re.IGNORECASE,
)
_QUOTING = re.compile(r"(?<![^\r\n]) {0,3}(?:>[ \t]?)+")
_ATTRIBUTION = re.compile(r"(?<=:)(\r\n|\r|\n)(?=>)")


def plain(text: str) -> str:
    """The text as its reader sees it. Text with no markup is returned as it is."""
    if ">" in text and (text.startswith(">") or any(s in text for s in ("\n>", "\r>", " > "))):
        text = _QUOTING.sub("", _ATTRIBUTION.sub(r"\1\1", text))
    if "<" in text:
        text = _without_tags(text)
    if "&" in text and (unescaped := _ENTITY.sub(_character, text)) != text:
        # Feeds often escape their tags.
        return _without_tags(unescaped)
    return text


def _character(entity: re.Match[str]) -> str:
    import html.entities

    name = entity[1]
    if name[0] == "#" or name in html.entities.html5:
        return html.unescape("&" + name)
    return "&" + name


def _without_tags(text: str) -> str:
    closed = set(_CLOSING.findall(text))

    def replacement(tag: re.Match[str]) -> str:
        return _REPLACEMENTS.get(tag[2].lower(), "") if _is_tag(tag, closed) else tag[0]

    stripped = _TAG.sub(replacement, _UNSEEN.sub("", text))
    if stripped == text:
        return text
    return re.sub(r"\n\s*\n", "\n\n", stripped).strip()


def _is_tag(tag: re.Match[str], closed: set[str]) -> bool:
    closing, name, attributes, empty = tag.groups("")
    if closing or empty or attributes.endswith("/") or name in closed:
        return True
    is_known = name.lower() in _KNOWN
    if attributes.strip():
        return bool(re.match(r"\s+[\w:-]+=" if is_known else r"""\s+[\w:-]+=["']""", attributes))
    if name.islower():
        return is_known
    # A ticker such as <BR> or <P> follows a space, and no word is joined to it.
    before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
    may_be_a_ticker = before == " " and not after.isalpha()
    return not may_be_a_ticker and (name in ("BR", "P", "HR", "LI") or name.lower() in closed)
