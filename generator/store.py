"""Where models lie, and which version of each is live."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from generator.errors import CheckpointError, InputError
from generator.home import home

BUNDLED = Path(__file__).parent / "models"
HISTORY = "history.json"
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def checked_name(name: str) -> str:
    """Names become folders, so none may hold a path."""
    if not NAME.fullmatch(name):
        raise InputError(t"A model's name is 1 to 40 of a-z, 0-9, - and _.")
    return name


@dataclass(frozen=True)
class Store:
    """Published versions lie in `root/NAME/VERSION`, and stand in front of the bundled ones."""

    root: Path = field(default_factory=lambda: home() / "models")

    def names(self) -> list[str]:
        published = (path.parent.name for path in self.root.glob(f"*/{HISTORY}"))
        bundled = (path.name for path in BUNDLED.glob("*/"))
        return sorted(filter(NAME.fullmatch, {*published, *bundled}))

    def history(self, name: str) -> list[str]:
        """The published versions that have not been rolled back, oldest first."""
        path = self.root / checked_name(name) / HISTORY
        try:
            versions = json.loads(path.read_bytes())
            return [checked_name(version) for version in versions]
        except FileNotFoundError:
            return []
        except (OSError, ValueError, TypeError) as error:
            raise CheckpointError(f"{path} is damaged: {error}") from error

    def versions(self, name: str) -> list[Path]:
        """The live version's folder, then each that a rollback would reach."""
        published = [self.root / name / version for version in reversed(self.history(name))]
        return published + self.bundled(name)

    def runs(self, name: str) -> Path:
        """Where the model's training runs lie."""
        return self.root.parent / "runs" / checked_name(name)

    def bundled(self, name: str) -> list[Path]:
        return [folder for folder in [BUNDLED / checked_name(name)] if folder.is_dir()]

    def live(self, name: str) -> Path:
        if folders := self.versions(name):
            return folders[0]
        raise InputError(t"There is no model named {name}. Models: {', '.join(self.names())}.")
