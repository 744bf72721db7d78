"""`pytest --cascade DOMAIN`: the checks of `cascade test`, one test for each example and story.

pytest loads this plugin into every project in the environment, so it must disturb none of them.
It uses only what pytest 7.0 and pluggy 1.0 offer. It lies outside the `cascade` package, and
imports that package only when a domain is named, because a project may have a `cascade` of its own.
"""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

OPTION = "--cascade"
SETTING = "cascade_domains"


def pytest_addoption(parser: pytest.Parser) -> None:
    purpose = f"Cascade domains whose examples and keyed stories are tests (or {OPTION} DOMAIN)"
    parser.addini(SETTING, purpose, type="linelist")


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    parser: pytest.Parser, args: list[str]
) -> Generator[None, Any, None]:
    """Adds the option only if it is used, and no conftest or other plugin has defined it."""
    yield
    if not any(map(_is_option, args)):
        return
    _, unknown = parser.parse_known_and_unknown_args(args)
    if any(map(_is_option, unknown)):
        parser.addoption(OPTION, action="append", dest="cascade_ie_domains", metavar="DOMAIN")


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if not isinstance(collector, pytest.Session) or outcome.excinfo:
        return
    for domain in _domains(collector.config):
        from cascade.integrations.pytest_checks import DomainChecks

        name = Path(domain).resolve().name
        checks = DomainChecks.from_parent(collector, name=name, nodeid=name, domain=domain)
        outcome.get_result().result.append(checks)


def _is_option(argument: str) -> bool:
    return argument.partition("=")[0] == OPTION


def _domains(config: pytest.Config) -> list[str]:
    named = config.getoption("cascade_ie_domains", None) or []
    # Someone who names test files wants only those.
    if named or config.getoption("file_or_dir"):
        return named
    folders = {name: config.rootpath / name for name in config.getini(SETTING)}
    return [str(folder) if folder.is_dir() else name for name, folder in folders.items()]
