"""Where the general English grammars and the built-in domains are, and what a domain may read."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel has them inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
DOMAINS = _ROOT / "domains"
CASE_MODEL = GRAMMARS / "lexicons" / "case.json"
DICTIONARY = GRAMMARS / "lexicons" / "english.tsv"
NAME_KINDS_MODEL = GRAMMARS / "lexicons" / "name_kinds.json"
TITLE_CASE_WORDS = GRAMMARS / "title_case.txt"
GRAMMAR_SUFFIX = ".grammar"
MANIFEST = "domain.toml"
MODELS = "models"
EXAMPLES = "examples"
BASELINE_FILE = "examples.baseline"
OUT_OF_BOUNDS = (
    "leads out of the domain's folder. A domain reads only its own folder and Cascade's "
    "grammars, so copy the file in."
)


def is_installed(path: Path) -> bool:
    """Whether a path is inside the package, where an upgrade would destroy what is written."""
    return path.resolve().is_relative_to(_PACKAGE.resolve())


def may_read(folder: Path, path: Path) -> bool:
    """Whether the domain in `folder` may read `path`, wherever its links and `..` lead."""
    if "\0" in str(path):
        return False
    real = Path(os.path.realpath(path))
    if any(real.is_relative_to(os.path.realpath(root)) for root in (folder, GRAMMARS)):
        return True
    # Some installers make each of a package's files a link into a store of their own.
    return ".." not in path.parts and any(map(path.is_relative_to, (GRAMMARS, DOMAINS)))
