"""The fixed requests of prompts.yaml."""

from pathlib import Path

import yaml

LISTS: dict[str, list[str]] = {
    name: words.split()
    for name, words in yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_bytes()).items()
}
HEADS = LISTS["names"] + LISTS["greetings"] + LISTS["slang"]
