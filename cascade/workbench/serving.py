"""Starts the workbench's server."""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from cascade.errors import InputError
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.language.domain import domain_folder
from cascade.text.story import Story
from cascade.workbench.session import Session


def serve(
    domain: str | os.PathLike[str],
    texts: Iterable[Input] = (),
    keys: Iterable[str | os.PathLike[str]] = (),
    port: int = 0,
    browser: bool = True,
) -> None:
    """Serve the workbench until it is interrupted, and print its address."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InputError("The workbench needs an extra: pip install 'cascade-ie[workbench]'")
    import uvicorn

    from cascade.workbench.app import make_app

    key_paths = [Path(key) for key in keys]
    session = Session(domain_folder(domain), _stories(list(texts), key_paths), key_paths)
    token = secrets.token_urlsafe(24)
    with socket.create_server(("127.0.0.1", port)) as listener:
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/{token}/"
        print(address, flush=True)
        if browser:
            import webbrowser

            webbrowser.open(address)
        app = make_app(session, token, port)
        config = uvicorn.Config(app, lifespan="off", access_log=False, log_level="warning")
        uvicorn.Server(config).run([listener])


def _stories(texts: Sequence[Input], keys: Sequence[Path]) -> list[Story]:
    return list(read_stories(*(texts or [key for key in keys if key.exists()])))
