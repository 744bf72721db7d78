"""A Pygments lexer for grammar files. Pygments finds it by an entry point."""

from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Whitespace

STATEMENTS = (
    *("import", "phase", "class", "feature", "set", "words", "lexicon", "table", "shape", "guess"),
    *("let", "define", "supporting", "candidate", "rule", "role", "alias", "refer", "template"),
    *("entity", "view", "restore", "read", "guard", "guards", "open"),
)
"""Keywords only at the start of a line. Elsewhere they are ordinary names."""
KEYWORDS = (
    *("priority", "example", "counterexample", "dated", "gives", "of", "by", "to", "first"),
    *("with", "same", "head", "within", "key", "many", "differ", "agree", "overlap", "share"),
    *("merge", "choice", "unless", "subject"),
    *("for", "in", "if", "else", "or", "and", "not", "case", "headlines"),
)
CONSTANTS = ("any", "empty", "never", "nothing", "sentence_start", "sentence_end", "match", "it")
_NAME = r"[^\W\d]\w*"


class CascadeLexer(RegexLexer):  # type: ignore[misc]
    name = "Cascade"
    aliases = ["cascade", "grammar"]  # noqa: RUF012
    filenames = ["*.grammar"]  # noqa: RUF012

    tokens = {  # noqa: RUF012
        "root": [
            (r"^(import)([ \t]+)([\w./-]+)", bygroups(Keyword, Whitespace, Name.Namespace)),
            (
                rf"^((?:supporting +)?(?:candidate +)?rule|role|let|define|guards?)( +)({_NAME})",
                bygroups(Keyword, Whitespace, Name.Function),
            ),
            (
                rf"^(view)( +)({_NAME})(?= +{_NAME} *:)",
                bygroups(Keyword, Whitespace, Name.Function),
            ),
            (r"^(words|table)\b", Keyword, "word_list"),
            (words(STATEMENTS, prefix="^", suffix=r"\b"), Keyword),
            (r"\s+", Whitespace),
            (r"#.*", Comment.Single),
            (r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”', String),
            (r"/(?:[^/\\\n]|\\.)+/", String.Regex),
            (rf"@{_NAME}", Name.Decorator),
            (r"(if|else|or|and|not|in)\b", Keyword),
            (r"(even|only)(?=\s+if\b)", Keyword),
            (r"file(?=\()", Keyword),
            (rf"{_NAME}(?=\()", Name.Function),
            (rf"{_NAME}(?=:)", Name.Variable),
            (words(KEYWORDS, suffix=r"\b(?! *=[^=>])"), Keyword),
            (words(CONSTANTS, suffix=r"\b"), Keyword.Constant),
            (r"(?:(?<=: )|(?<=many ))(text|date|number)\b(?![(.])", Name.Builtin),
            (r"[A-Z]\w*", Name.Class),
            (_NAME, Name),
            (r"-?\d+", Number),
            (r"=>|->|[=!]=|[=<>|!?*+]", Operator),
            (r"[()\[\]{},.:]", Punctuation),
        ],
        # A listed word is no keyword, whatever its spelling.
        "word_list": [
            (r"^(?=[^\s#)])", Whitespace, "#pop"),
            (r"\s+", Whitespace),
            (r"#.*", Comment.Single),
            (r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”', String),
            (r"file(?=\()", Keyword),
            (rf"{_NAME}(?=\()", Name.Function),
            (r"[A-Z]\w*", Name.Class),
            (_NAME, Name),
            (r"-?\d+", Number),
            (r"[=<]", Operator),
            (r"[(),]", Punctuation),
        ],
    }
