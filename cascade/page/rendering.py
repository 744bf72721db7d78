"""The page itself: the data, the style and the script in one file."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cascade.page.view_model import Data
from cascade.text.plurals import plural

_FOLDER = Path(__file__).parent

COMPONENTS = ("dom.js", "cards.js", "story.js", "explanation.js", "components.css")
"""The files in this folder that any page can use as they are, in the order that they load."""

_LAYOUT = ("layout.js", "address.js")
_STORY_SCRIPTS = ("unpacking.js", "filters.js", "missing.js", "overviews.js", "page.js")
_FILES = {
    "page": (*COMPONENTS, "page.css", *_LAYOUT, *_STORY_SCRIPTS),
    "linked": ("dom.js", "components.css", "page.css", "linked.css", *_LAYOUT, "linked.js"),
}


def render_page(
    stories: Sequence[Data],
    name: str = "",
    rules: Data | None = None,
    figures: Mapping[str, str] | None = None,
    tables: Data | None = None,
) -> str:
    """The HTML for some stories' view models.

    `name` is the domain's, and `rules` has the source of rules by name. `figures` stand in the
    heading, by default the number of events. `tables` holds any scores by slot.
    """
    if figures is None:
        events = sum(story["events"] for story in stories)
        figures = {plural(events, "event"): f"{events:,}"}
    known = rules or {}
    shown = {rule: known[rule] for rule in rules_used(stories) if rule in known}
    return render_template(
        "page",
        name,
        {plural(len(stories), "story", "stories"): f"{len(stories):,}", **figures},
        _packed(stories) | {"rules": shown},
        tables=tables or {},
    )


def _packed(stories: Sequence[Data]) -> Data:
    """The stories, with each row and step as a list: the number of its shape, then its values.

    A shape is a list of keys. Written out each time, they would be a quarter of a large page.
    """
    shapes: dict[tuple[str, ...], int] = {}

    def pack(records: Sequence[Data]) -> list[list[object]]:
        return [[shapes.setdefault(tuple(each), len(shapes)), *each.values()] for each in records]

    def pack_story(story: Data) -> Data:
        tabs = {
            tab: [card | {"rows": pack(card["rows"])} for card in cards]
            for tab, cards in story["tabs"].items()
        }
        return story | {"tabs": tabs, "steps": pack(story["steps"])}

    packed = list(map(pack_story, stories))
    return {"stories": packed, "shapes": list(shapes)}


def render_template(
    page: str, name: str, figures: Mapping[str, str], data: Data, **context: object
) -> str:
    """The template `page`, with its own style and script after those that all pages share."""
    assets = {
        kind: "".join((_FOLDER / n).read_text("utf-8") for n in _FILES[page] if n.endswith(kind))
        for kind in ("css", "js")
    }
    hashes = {kind: b64encode(sha256(x.encode()).digest()).decode() for kind, x in assets.items()}
    template = _environment().get_template(f"{page}.html")
    return template.render(
        data=data, assets=assets, hashes=hashes, name=name, figures=figures, **context
    )


def rules_used(stories: Sequence[Data]) -> list[str]:
    """The names of the rules, definitions and constraints that the stories cite."""
    rules = {rule for story in stories for _, _, rule in story["spans"]}
    steps = (step for story in stories for step in story["steps"])
    return sorted(rules | {step["constraint"] for step in steps if "constraint" in step})


def in_frame(html: str) -> str:
    """A page for a notebook's cell. The frame keeps its ids, styles and keys from the others'."""
    return (
        '<iframe title="Cascade report" sandbox="allow-scripts" '
        'style="width:100%;height:560px;border:1px solid #8884;border-radius:8px" '
        f'srcdoc="{escape(html)}"></iframe>'
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
