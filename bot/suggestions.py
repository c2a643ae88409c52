"""Values to offer while an option is being typed."""

from collections.abc import Sequence

from generator.chinese.words import topics
from generator.scripts import script_of

SUGGESTED = frozenset({"topic", "model"})
MOST = 25


def suggestions(models: Sequence[str], option: str, typed: str, script: str) -> list[str]:
    """With nothing typed, one name for each topic, in `script` where it has one."""
    if option == "model" or typed:
        names = models if option == "model" else topics()
        return [name for name in names if typed.lower() in name][:MOST]
    fitting = [
        (title, name) for name, (title, _) in topics().items() if script_of(name[0]) == script
    ]
    return list(dict(reversed(fitting)).values())[::-1][:MOST]
