"""The notices and the licence expression agree with what the wheel and the sdist carry."""

import email
import re
import tarfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
NOTICE = (ROOT / "NOTICE.md").read_text(encoding="utf-8")
OWED = {"LICENSE", "NOTICE.md", *re.findall(r"\((LICENSES/.+?)\)", NOTICE)}
CREDITED = re.findall(r"`((?:grammars|domains)/[^`]+)`", NOTICE)
OUR_OWN = ("*.grammar", "*.md", "*/domain.toml", "*/examples.baseline", "*/examples/*")
OUR_OWN += ("*/unlearned.toml", "*/standard_posts.tsv")


def build(builder, folder):
    return next(builder(str(ROOT)).build(directory=str(folder), versions=["standard"]))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with zipfile.ZipFile(build(WheelBuilder, tmp_path_factory.mktemp("wheel"))) as archive:
        yield archive


def test_the_wheel_carries_exactly_the_notices_that_are_owed(wheel):
    marker = ".dist-info/licenses/"
    assert {name.partition(marker)[2] for name in wheel.namelist() if marker in name} == OWED


def test_the_sdist_carries_every_notice(tmp_path):
    with tarfile.open(build(SdistBuilder, tmp_path)) as archive:
        assert {name.partition("/")[2] for name in archive.getnames()} >= OWED


def test_the_expression_names_exactly_the_licences_of_the_sources(wheel):
    (name,) = (name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
    expression = email.message_from_bytes(wheel.read(name))["License-Expression"]
    licences = re.findall(r"(?m)\| `([\w.-]+)` \| \[.*\|$", NOTICE)
    assert set(expression.split(" AND ")) == {"MIT", *licences}


def test_every_data_file_in_the_wheel_has_its_source_stated(wheel):
    names = [name.removeprefix("cascade/") for name in wheel.namelist()]
    data = [name for name in names if name.startswith(("grammars/", "domains/"))]
    known = (*OUR_OWN, *CREDITED)
    assert [name for name in data if not any(fnmatch(name, each) for each in known)] == []
    assert [each for each in CREDITED if not any(fnmatch(name, each) for name in data)] == []
