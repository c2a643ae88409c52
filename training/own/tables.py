"""CSV and TSV."""

import csv
import io
from itertools import islice

from training.own import columns, messages
from training.own.harvest import Entry, FormatError, Harvest
from training.own.messages import Message

DELIMITERS = ",\t;|"
ABOVE_HEADER = 20  # rows, at most
KAKAO = {"user", "message"}
DISCORD = {"authorid", "author", "content"}

csv.field_size_limit(2**24)


def read(text: str, harvest: Harvest) -> None:
    try:
        headers = {d: found for d in DELIMITERS if (found := _header(text, d))}
        delimiter = max(headers, key=lambda d: len(headers[d][1]), default=None)
        if delimiter is None:
            _headless(text, harvest)
            return
        at, header = headers[delimiter]
        rows = _rows(text, delimiter)[at + 1 :]
    except csv.Error as error:
        raise FormatError(f"Not a well-formed table: {error}.") from error
    names = {columns.folded(name): name for name in header}
    if names.keys() >= DISCORD:
        raise FormatError("This export does not say who is a bot. Export the channel as JSON.")
    records = [_record(header, row, at + n, delimiter) for n, row in enumerate(rows, 2)]
    records = [r for r in records if any(r.values()) and list(r.values()) != header]
    body, title = columns.text_key(header) or "", columns.title_key(header) or ""
    if names.keys() >= KAKAO:
        messages.keep([Message(r[body], r[names["user"]]) for r in records], harvest)
    else:
        harvest.entries += (Entry(r[body], r[title] if title else "") for r in records)


def _rows(text: str, delimiter: str, most: int | None = None) -> list[list[str]]:
    rows = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=not most
    )
    return [[cell.strip() for cell in row] for row in islice(rows, most)]


def _header(text: str, delimiter: str) -> tuple[int, list[str]] | None:
    """The widest row that names the text, since a title above it may be “Poems”."""
    rows = enumerate(_rows(text[: 2**16], delimiter, ABOVE_HEADER))
    named = [(at, row) for at, row in rows if columns.text_key(row)]
    return max(named, key=lambda found: sum(map(bool, found[1])), default=None)


def _record(header: list[str], row: list[str], number: int, delimiter: str) -> dict[str, str]:
    if len(header) == 1:
        row = [delimiter.join(filter(None, row))]
    if any(row[len(header) :]):
        raise FormatError(
            f"Row {number} has more cells than the header. Quote cells that hold “{delimiter}”."
        )
    return dict(zip(header, row + [""] * len(header), strict=False))


def _headless(text: str, harvest: Harvest) -> None:
    """Only a single column can do without a header."""
    rows = [row for row in _rows(text, "\t" if "\t" in text else ",") if any(row)]
    if wide := next((row for row in rows if any(row[1:]) or row[0].count(";") > 1), None):
        raise columns.no_text(wide)
    harvest.entries += (Entry(row[0]) for row in rows)
