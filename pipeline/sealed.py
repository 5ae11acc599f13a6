"""JSON records that carry their own digest, so that their readers need not check each field for damage."""

from pathlib import Path
from typing import Any

from pipeline.digests import digest_of
from pipeline.text.lines import read_json


def sealed(record: dict[str, Any]) -> dict[str, Any]:
    return record | {"seal": digest_of(record)}


def read_sealed(path: Path) -> dict[str, Any] | None:
    """None if it is damaged."""
    try:
        record = read_json(path)
    except ValueError, RecursionError:
        return None
    return record if isinstance(record, dict) and record.pop("seal", "") == digest_of(record) else None
