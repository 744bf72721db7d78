"""GeoNames' first-level divisions of each country: its states, provinces or departments."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .files import fold

# Debian's libtimezonemap-data installs GeoNames' admin1CodesASCII.txt here.
DIVISIONS = Path("/usr/share/libtimezonemap/ui/admin1Codes.txt")
# These are the names that news uses, where GeoNames has another.
USUAL_NAMES = {
    "Archipielago de San Andres, Providencia y Santa Catalina": "San Andres",
    "Atlantico Norte (RAAN)": "Atlantico Norte",
    "Buenos Aires F.D.": "Buenos Aires",
    "Capital": "Distrito Capital",
    "El Beni": "Beni",
    "Orange Free State": "Free State",
    "Suchitepeque": "Suchitepequez",
    "Washington, D.C.": "District of Columbia",
}


class Province(NamedTuple):
    name: str
    country_code: str
    code: str


def provinces() -> Iterator[Province]:
    """Every division, under its usual name and without accents."""
    for line in DIVISIONS.read_text(encoding="utf-8").splitlines():
        code, name, *_ = fold(line).split("\t")
        country_code, _, own_code = code.partition(".")
        yield Province(USUAL_NAMES.get(name, name), country_code, own_code)
