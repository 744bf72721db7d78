"""A domain's examples and keyed stories as pytest's tests, for the plugin `pytest_cascade_ie`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

import cascade
from cascade.extraction.examples import check_example
from cascade.regression import Suite


class DomainChecks(pytest.Collector):
    def __init__(self, *, domain: str, **options: Any) -> None:
        super().__init__(**options)
        self._domain = domain

    def collect(self) -> Iterator[Check]:
        try:
            suite = Suite(cascade.load(self._domain))
            stories = suite.stories
        except cascade.CascadeError as error:
            raise self.CollectError(str(error)) from None

        def worse(story: str) -> str:
            return "\n".join(each.text for each in suite.check_story(story) if not each.better)

        for example in suite.examples:
            check = partial(check_example, suite.extractor.domain.grammar, example)
            kind = "" if example.kind == "rule" else f"{example.kind}:"
            name = f"{kind}{example.rule}:{example.place.line}"
            yield Check.from_parent(self, name=name, check=check)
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
