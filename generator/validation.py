"""Settings files, checked with errors that name the key."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from generator.errors import TijiError


class Strict(BaseModel, frozen=True, extra="forbid"):
    """A misspelt key is an error, not a default."""


class _Loader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys, which would drop the first one's setting unseen."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                problem = f"the key {name} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:  # given a file, errors quote no line that may hold a secret
            data = yaml.load(file, _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise TijiError(f"Cannot read {path}: {error}") from error
    if not isinstance(data, dict | None):
        raise TijiError(f"{path} must hold `key: value` lines.")
    return data or {}


def validate[Model: BaseModel](model: type[Model], data: object, source: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors())
        raise TijiError(f"Bad {source}: {'; '.join(faults)}") from None
