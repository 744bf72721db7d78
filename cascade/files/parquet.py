"""What reading, writing and recognising Parquet files have in common."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cascade.errors import InputError

SIGNATURE = b"PAR1\x15"
"""The magic number, and the first byte of the header that follows it."""
FORMAT = 1
_METADATA_KEY = b"cascade"


def import_pyarrow() -> Any:
    """The library is optional and slow to load, so it is imported only when it is needed."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError("Parquet needs pyarrow: pip install 'cascade-ie[parquet]'") from None
    return pyarrow


def own_metadata(columns: Iterable[str]) -> dict[bytes, bytes]:
    """Marks a file as Cascade's. It lists the columns, so a copy with more of them is not ours."""
    return {_METADATA_KEY: json.dumps({"format": FORMAT, "columns": list(columns)}).encode()}


def is_own_parquet(path: Path) -> bool:
    pyarrow = import_pyarrow()
    with path.open("rb") as stream:
        try:
            schema = pyarrow.parquet.read_schema(stream)
        except (pyarrow.ArrowException, OSError, ValueError):
            return False
    return own_metadata(schema.names).items() <= (schema.metadata or {}).items()
