"""Starts the workbench's server, and keeps it up to date with the files on disk."""

from __future__ import annotations

import os
import secrets
import socket
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from threading import Event, Thread

from cascade.authoring.watching import saves
from cascade.errors import InputError
from cascade.formats.readers.stories import Input
from cascade.scoring.metrics import PathLike
from cascade.workbench.opening import open_session
from cascade.workbench.session import Session

_LOOPBACK = "127.0.0.1"


def serve(
    domain: PathLike,
    texts: Iterable[Input] = (),
    keys: Iterable[PathLike] = (),
    port: int = 0,
    browser: bool = True,
) -> None:
    """Print the workbench's address, and serve it until it is interrupted.

    Args:
        domain: A domain's folder, or the name of a built-in one, which is then read-only.
        texts: Files or folders of stories. The default is the keys' own, or the domain's examples.
        keys: Annotated stories, or the keys of the texts. Labels go to one JSON Lines file.
        port: The default is any free one.
        browser: Whether to open the page in the user's browser.

    Example:
        >>> serve("my-domain", texts=["news.jsonl"], keys=["labels.jsonl"])  # doctest: +SKIP
    """
    with running(domain, texts, keys, port, browser) as address:
        print(address, flush=True)
        forever = Event()
        # On Windows, a wait with no timeout cannot be interrupted.
        while not forever.wait(1):
            pass


@contextmanager
def running(
    domain: PathLike,
    texts: Iterable[Input] = (),
    keys: Iterable[PathLike] = (),
    port: int = 0,
    browser: bool = False,
) -> Iterator[str]:
    """Serve the workbench in the background while a block runs. The arguments are `serve`'s.

    Yields:
        The page's whole address.

    Example:
        >>> with running("succession") as address:
        ...     address.startswith("http://127.0.0.1:")
        True
    """
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InputError("The workbench needs an extra: pip install 'cascade-ie[workbench]'")
    import uvicorn

    from cascade.workbench.app import make_app

    session = open_session(domain, texts, keys)
    token, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24) if browser else ""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = make_app(session, token, port, ticket)
        # An access log would hold the token.
        config = uvicorn.Config(app, lifespan="off", ws="none", access_log=False, log_config=None)
        server, stop = uvicorn.Server(config), Event()
        threads = [
            Thread(target=server.run, args=([listener],), daemon=True),
            Thread(target=_watch, args=(session, stop), daemon=True),
        ]
        for thread in threads:
            thread.start()
        if browser:
            launch = f"http://{_LOOPBACK}:{port}/{ticket}/"
            Thread(target=webbrowser.open, args=(launch,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{port}/{token}/"
        finally:
            server.should_exit = True
            stop.set()
            for thread in threads:
                thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Choose another.") from None


def _watch(session: Session, stop: Event) -> None:
    for _ in saves([session.folder, *session.keys], stop):
        session.look_for_changes()
