"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from training.own import columns, exports
from training.own.harvest import Entry, FormatError, Harvest

type Record = dict[str, Any]

SPACE = re.compile(r"\s*")


def read(text: str, harvest: Harvest) -> None:
    try:
        leaves = list(_leaves(list(_values(text))))
    except json.JSONDecodeError as error:
        raise FormatError(f"Not valid JSON at line {error.lineno}: {error.msg}.") from error
    except RecursionError, ValueError:
        raise FormatError("The JSON is nested too deeply, or has too long a number.") from None
    textless = []
    for leaf in leaves:
        if isinstance(leaf, Entry):
            harvest.entries.append(leaf)
        elif exports.is_export(leaf):
            exports.read(leaf, harvest)
        else:
            textless.append(leaf)
    if textless and len(textless) == len(leaves):
        raise columns.no_text(textless[0])
    harvest.dropped["record with no text"] += len(textless)


def _values(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := SPACE.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        yield value


def _leaves(value: Any) -> Iterator[Entry | Record]:
    """Each text, and each record that gives none: an export, or one without a text's key."""
    match value:
        case list():
            for item in value:
                yield from _leaves(item)
        case dict() if exports.is_export(value):
            yield value
        case dict():
            yield from _in_record(value)
        case _:
            yield Entry(value if isinstance(value, str) else "")


def _in_record(record: Record) -> Iterator[Entry | Record]:
    key, title = columns.text_key(record), record.get(columns.title_key(record) or "")
    body = record[key] if key else None
    in_lines = isinstance(body, list) and all(isinstance(line, str) for line in body)
    if body and in_lines and columns.folded(key or "") != "poems":
        body = "\n".join(body)
    if isinstance(body, str):
        yield Entry(body, title if isinstance(title, str) else "")
    elif key:
        yield from _leaves(body)
    elif inner := [value for value in record.values() if _holds_records(value)]:
        yield from _leaves(inner)
    else:
        yield record


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return columns.text_key(value) is not None or any(map(_holds_records, value.values()))
    return isinstance(value, list) and any(map(_holds_records, value))
