"""Where the general English grammars and the built-in domains are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has them inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
DOMAINS = _ROOT / "domains"
CASE_MODEL = GRAMMARS / "lexicons" / "case.json"
GRAMMAR_SUFFIX = ".grammar"
MANIFEST = "domain.toml"
MODELS = "models"
EXAMPLES = "examples"
BASELINE_FILE = "examples.baseline"


def is_installed(path: Path) -> bool:
    """Whether a path is inside the package, where an upgrade would destroy what is written."""
    return path.resolve().is_relative_to(_PACKAGE.resolve())
