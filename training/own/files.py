"""Finds the files, decodes them, and hands each to the reader for its format."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import charset_normalizer

from generator.errors import TijiError
from training.own import plain, records, tables, timed
from training.own.harvest import FormatError, Harvest

MAX_BYTES = 256 * 2**20
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "gb18030", "cp950", "cp949", "cp932"]
READERS: dict[str, Callable[[str, Harvest], None]] = {
    ".txt": plain.read,
    ".md": plain.read,
    ".csv": tables.read,
    ".tsv": tables.read,
    ".json": records.read,
    ".jsonl": records.read,
    ".ndjson": records.read,
    ".lrc": timed.read_lrc,
    ".srt": timed.read_srt,
}
NOT_TEXT = {
    **dict.fromkeys((".html", ".htm"), "Export the chat as JSON, or save the page as text."),
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save it as CSV."),
    **dict.fromkeys((".docx", ".doc", ".pdf", ".rtf", ".hwp", ".epub"), "Save it as plain text."),
    **dict.fromkeys((".zip", ".gz", ".7z", ".rar"), "Unpack it first."),
}


def gather(paths: Sequence[Path], chat: str | None) -> Harvest:
    harvest = Harvest(chat)
    try:
        files = [file for path in paths for file in _files(path, harvest)]
        if sum(file.stat().st_size for file in files) > MAX_BYTES:
            raise TijiError(f"The files are over the limit of {MAX_BYTES >> 20} MiB in all.")
        for file in files:
            _read(file, harvest)
    except OSError as error:
        raise TijiError(f"Cannot read {error.filename}: {error.strerror}.") from error
    return harvest


def _files(path: Path, harvest: Harvest) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in sorted(filter(Path.is_file, path.rglob("*"))):
        if any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts):
            continue
        if file.suffix.lower() in READERS:
            yield file
        else:
            harvest.dropped["file of another kind"] += 1


def _read(file: Path, harvest: Harvest) -> None:
    suffix = file.suffix.lower()
    if suffix in NOT_TEXT:
        raise TijiError(f"{file} is not a kind of file that tiji reads. {NOT_TEXT[suffix]}")
    matches = charset_normalizer.from_path(file, cp_isolation=ENCODINGS, threshold=0.5)
    # The best, unless UTF-8 fits: it never does by chance, but a few accents rank it below CP949.
    decoded = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if decoded is None:
        raise TijiError(f"{file} is not text in an encoding that tiji knows. Save it as UTF-8.")
    text = unicodedata.normalize("NFC", str(decoded)).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ").replace("\ufeff", "").rstrip("\x1a\0")
    try:
        READERS.get(suffix, plain.read)(text, harvest)
    except FormatError as error:
        raise TijiError(f"{file}: {error}") from error
