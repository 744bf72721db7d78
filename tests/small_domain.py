"""Domains that a test writes for itself."""

from inspect import cleandoc

import cascade


def write(folder, grammar, files=None):
    folder.mkdir(exist_ok=True)
    texts = {"domain.toml": "format = 1", "main.grammar": grammar, **(files or {})}
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(_unindented(text), encoding="utf-8")
    return folder


def _unindented(text):
    return (cleandoc(text) if text.startswith("\n") else text) + "\n"


def load(folder, grammar, files=None):
    return cascade.load(write(folder, grammar, files))


def joined(*texts):
    return "".join(map(_unindented, texts))


def leaves(template):
    """Each path's fills as plain text."""
    found = {}
    for path, fill in template.leaves():
        found.setdefault(path, []).append(str(fill.value))
    return found


def unmerged(extractor, text, date=None, *, skip=True):
    grammar = extractor.domain.grammar
    return grammar.templates(grammar.read(text, date), skip=skip)


def made(extractor, text, date=None):
    return [leaves(template) for template in unmerged(extractor, text, date)]
