"""Failures that a user or an operator can mend. Anything else is a bug."""

from string.templatelib import Template


class TijiError(Exception):
    """The message names the cause and is fit to show."""


class InputError(TijiError, ValueError):
    """A request that cannot be written as asked.

    The message is a template, so that a chat can translate its wording and leave the user's own
    text alone.
    """

    def __init__(self, template: Template) -> None:
        super().__init__("".join(p if isinstance(p, str) else str(p.value) for p in template))
        self.template = template


class CheckpointError(TijiError):
    """A model that is missing, damaged or in a newer format."""
