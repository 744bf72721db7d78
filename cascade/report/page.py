"""The page itself: the data, the style and the script in one file."""

from __future__ import annotations

import os
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from attrs import field, frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cascade.files.writing import write_output

_FOLDER = Path(__file__).parent


@frozen
class Report:
    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        with write_output(path, "html") as stream:
            stream.write(self.html)

    def _repr_html_(self) -> str:
        # A frame keeps the ids, styles and keys of one report from the notebook and the others.
        return (
            '<iframe title="Cascade report" sandbox="allow-scripts" '
            'style="width:100%;height:560px;border:1px solid #8884;border-radius:8px" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )


def render(data: Mapping[str, Any], **heading: Any) -> Report:
    assets = {kind: (_FOLDER / f"page.{kind}").read_text("utf-8") for kind in ("css", "js")}
    hashes = {kind: b64encode(sha256(x.encode()).digest()).decode() for kind, x in assets.items()}
    template = _environment().get_template("page.html")
    return Report(template.render(data=data, assets=assets, hashes=hashes, **heading))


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
