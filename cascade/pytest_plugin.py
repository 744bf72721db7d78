"""`pytest --cascade DOMAIN`: the checks of `cascade test`, one test for each example and story."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    purpose = "Cascade domains whose examples and keyed stories are tests"
    parser.addoption("--cascade", action="append", default=[], metavar="DOMAIN", help=purpose)
    parser.addini("cascade_domains", purpose, type="linelist")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session):
        config = collector.config
        domains = list(config.getoption("cascade"))
        # Someone who names test files wants only those.
        if not domains and config.args_source != pytest.Config.ArgsSource.ARGS:
            for name in config.getini("cascade_domains"):
                folder = config.rootpath / name
                domains.append(str(folder) if folder.is_dir() else name)
        for domain in domains:
            name = Path(domain).resolve().name
            report.result.append(
                DomainChecks.from_parent(collector, name=name, nodeid=name, domain=domain)
            )
    return report


class DomainChecks(pytest.Collector):
    def __init__(self, *, domain: str, **options: Any) -> None:
        super().__init__(**options)
        self._domain = domain

    def collect(self) -> Iterator[Check]:
        import cascade
        from cascade.examples import check_example
        from cascade.regression import Suite

        try:
            suite = Suite(cascade.load(self._domain))
            stories = suite.stories
        except cascade.CascadeError as error:
            raise self.CollectError(str(error)) from None

        def worse(story: str) -> str:
            return "\n".join(each.text for each in suite.check_story(story) if not each.better)

        for example in suite.examples:
            check = partial(check_example, suite.extractor.domain.grammar, example)
            yield Check.from_parent(self, name=f"{example.rule}:{example.place.line}", check=check)
        for story in stories:
            yield Check.from_parent(self, name=f"story:{story}", check=partial(worse, story))


class Check(pytest.Item):
    def __init__(self, *, check: Callable[[], object], **options: Any) -> None:
        super().__init__(**options)
        self._check = check

    def runtest(self) -> None:
        if complaint := self._check():
            pytest.fail(str(complaint), pytrace=False)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, None, self.nodeid
