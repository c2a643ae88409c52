"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from training.own import columns, exports
from training.own.harvest import Entry, FormatError, Harvest

SPACE = re.compile(r"\s*")


def read(text: str, harvest: Harvest) -> None:
    try:
        for value in _values(text):
            _take(value, harvest)
    except json.JSONDecodeError as error:
        raise FormatError(f"Not valid JSON at line {error.lineno}: {error.msg}.") from error
    except RecursionError, ValueError:
        raise FormatError("The JSON is nested too deeply, or has too long a number.") from None


def _values(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := SPACE.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        yield value


def _take(value: Any, harvest: Harvest) -> None:
    match value:
        case str():
            harvest.entries.append(Entry(value))
        case list():
            for item in value:
                _take(item, harvest)
        case dict() if exports.is_export(value):
            exports.read(value, harvest)
        case dict():
            _take_record(value, harvest)
        case _:
            harvest.dropped["empty"] += 1


def _take_record(record: dict[str, Any], harvest: Harvest) -> None:
    key, title = columns.text_key(record), record.get(columns.title_key(record) or "")
    body = record[key] if key else None
    in_lines = isinstance(body, list) and all(isinstance(line, str) for line in body)
    if body and in_lines and columns.folded(key or "") != "poems":
        body = "\n".join(body)
    if isinstance(body, str):
        harvest.entries.append(Entry(body, title if isinstance(title, str) else ""))
    elif key:
        _take(body, harvest)
    elif inner := [value for value in record.values() if _holds_records(value)]:
        _take(inner, harvest)
    elif harvest.entries:
        harvest.dropped["record with no text"] += 1
    else:
        raise columns.no_text(record)


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return columns.text_key(value) is not None or any(map(_holds_records, value.values()))
    return isinstance(value, list) and any(map(_holds_records, value))
