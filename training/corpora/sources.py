"""Public corpus files, from their pinned upstream commits or from a mirror folder."""

import os
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pooch
import yaml

from generator.errors import TijiError
from generator.home import home

UPSTREAM = "https://raw.githubusercontent.com"


@cache
def _pins() -> dict[str, tuple[str, str]]:
    """Maps `owner/repository/path` to its address below UPSTREAM and its SHA-256."""
    repositories = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {
        f"{name}/{path}": (f"{name}/{pin['commit']}/{quote(path)}", checksum)
        for name, pin in repositories.items()
        for path, checksum in pin["files"].items()
    }


def fetch(pattern: str) -> list[Path]:
    """The pinned files whose `owner/repository/path` matches, each with its checksum verified."""
    return [_fetch_one(name) for name in _pins() if fnmatchcase(name, pattern)]


def _fetch_one(name: str) -> Path:
    address, checksum = _pins()[name]
    if mirror := os.environ.get("TIJI_CORPUS_MIRROR"):
        path = Path(mirror, name)
        if not path.is_file() or pooch.file_hash(path) != checksum:
            raise TijiError(f"{path} (from TIJI_CORPUS_MIRROR) is missing or has been changed.")
        return path
    path = home() / "corpora" / name
    try:
        pooch.retrieve(f"{UPSTREAM}/{address}", checksum, path.name, path.parent)
    except (OSError, ValueError) as error:
        raise TijiError(
            f"Could not download {name}: {error}\nTIJI_CORPUS_MIRROR can name a local copy."
        ) from error
    return path
