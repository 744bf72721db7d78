"""The workbench's web application: the page, its files and the routes of its views."""

from __future__ import annotations

from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cascade import page
from cascade.workbench.api import api_route
from cascade.workbench.guard import Guard
from cascade.workbench.labelling.routes import labelling_routes
from cascade.workbench.rules.routes import rules_routes
from cascade.workbench.session import Session

_STATIC = Path(__file__).parent / "static"


def make_app(session: Session, token: str, port: int, ticket: str = "") -> ASGIApp:
    """The application, which answers only under `http://127.0.0.1:PORT/TOKEN/`.

    A `ticket` can stand in for the token once, and leads to that address.
    """

    def overview() -> dict[str, object]:
        return {
            "name": session.folder.resolve().name,
            "stories": [
                {"id": story.id, "title": story.title or story.text[:100]}
                for story in session.stories.values()
            ],
            "last_event": session.events_after(0)[-1]["number"],
        }

    routes: list[BaseRoute] = [
        Route("/", lambda _: FileResponse(_STATIC / "index.html")),
        api_route("overview", overview),
        api_route("events", session.events_after),
        *rules_routes(session),
        *labelling_routes(session),
        # Installers may make a package's files links, and no user's file is in these folders.
        Mount("/static", StaticFiles(directory=_STATIC, follow_symlink=True)),
        Mount("/page", StaticFiles(directory=Path(page.__file__).parent, follow_symlink=True)),
    ]
    return Guard(Starlette(routes=routes), token, port, ticket)
