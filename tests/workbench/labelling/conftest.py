"""A fresh domain with one more template declared, and a workbench's labelling over it."""

import pytest

from cascade.authoring.scaffold import new_domain
from cascade.workbench.labelling.routes import Labelling
from cascade.workbench.session import Session

CLOSURE = """
set Stage = planned | done

template Closure
    firm: text
    place: many text
    stage: Stage
"""


@pytest.fixture
def folder(tmp_path):
    folder = new_domain(tmp_path / "domain").folder
    with (folder / "schema.grammar").open("a") as schema:
        schema.write(CLOSURE)
    return folder


@pytest.fixture
def keys(tmp_path):
    return tmp_path / "labels.jsonl"


@pytest.fixture
def start(folder, keys):
    return lambda *stories: Labelling(Session(folder, stories, [keys]))
