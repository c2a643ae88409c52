"""The data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("TIJI_HOME") or user_data_path("tiji")).expanduser().absolute()
