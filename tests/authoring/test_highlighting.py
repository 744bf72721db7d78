"""The Pygments lexer and the TextMate grammar, held to the language and to each other."""

import json
import re
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest
from pygments.token import Comment, Error, Keyword, String

from cascade.authoring.highlighting import KEYWORDS, STATEMENTS, CascadeLexer
from cascade.errors import Place, Problem

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
PACKAGE = json.loads((EXTENSION / "package.json").read_text())["contributes"]
TEXTMATE = json.loads((EXTENSION / PACKAGE["grammars"][0]["path"]).read_text())
FILES = sorted([*ROOT.glob("grammars/**/*.grammar"), *ROOT.glob("domains/**/*.grammar")])
KINDS = {"keyword.control": Keyword, "comment": Comment, "string": String}


def flattened(patterns):
    for each in patterns:
        if "include" in each:
            yield from flattened(TEXTMATE["repository"][each["include"][1:]]["patterns"])
        else:
            yield re.compile(each.get("match") or each["begin"]), each


def textmate(text):
    """The scoped pieces of a text. Every character but a space must be matched."""
    top = rules = list(flattened(TEXTMATE["patterns"]))
    end = None
    for line in text.split("\n"):
        if end and re.match(end, line):
            rules, end = top, None
        at = 0
        while (at := len(line) - len(line[at:].lstrip())) < len(line):
            found = next(((m, rule) for rx, rule in rules if (m := rx.match(line, at))), None)
            assert found, line[at:]
            match, rule = found
            groups = rule.get("captures") or rule.get("beginCaptures") or {"0": rule}
            yield from ((group["name"], match[int(n)]) for n, group in groups.items())
            if "begin" in rule:
                rules, end = list(flattened(rule["patterns"])), rule["end"]
            at = match.end()


def by_textmate(text):
    return [(k, piece) for s, piece in textmate(text) for n, k in KINDS.items() if s.startswith(n)]


def by_pygments(text):
    tokens = list(CascadeLexer().get_tokens(text))
    assert [piece for kind, piece in tokens if kind is Error] == []
    told = [(kind, piece) for kind, piece in tokens if kind is not Keyword.Constant]
    return [(k, piece) for kind, piece in told for k in KINDS.values() if kind in k]


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(ROOT)))
def test_both_read_every_shipped_grammar_alike(file):
    text = file.read_text(encoding="utf-8")
    assert by_pygments(text) == by_textmate(text) != []


@pytest.mark.parametrize("read", [by_pygments, by_textmate])
def test_the_keywords_are_those_of_the_syntax(read):
    syntax = (ROOT / "cascade" / "language" / "syntax.lark").read_text()
    keywords = set(re.findall(r'"([a-z]+)"', syntax))
    # Some are regular expressions, since they are keywords only before what they need.
    keywords |= set(re.findall(r"(?m)^_[A-Z_]+\.2: /([a-z]+)", syntax))
    assert keywords == {*STATEMENTS, *KEYWORDS, "even", "only"}
    assert all(read(f"{word} if")[0] == (Keyword, word) for word in keywords)
    assert read("even only") == []


@pytest.mark.parametrize("read", [by_pygments, by_textmate])
def test_words_strings_and_paths_hide_what_is_in_them(read):
    text = 'import a/b/c\nwords X = of,\n  by, "#"\nlet y = /#/ or z # if'
    assert [piece for _, piece in read(text)] == [
        *("import", "words", '"#"', "let", "/#/", "or", "# if")
    ]


def test_the_entry_point():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert resolve_name(project["entry-points"]["pygments.lexers"]["cascade"]) is CascadeLexer


def test_the_problem_matcher_reads_our_errors():
    pattern = PACKAGE["problemMatchers"][0]["pattern"]
    problem = Problem("Unknown class 'X'.", Place(r"C:\my rules\a.grammar", 3, 9, "x:1: y"))
    first, *rest = (re.match(pattern["regexp"], line) for line in str(problem).split("\n"))
    read = [first[pattern[name]] for name in ("file", "line", "column", "message")]
    assert read == [r"C:\my rules\a.grammar", "3", "9", "Unknown class 'X'."]
    assert rest == [None, None]
