"""What the project's commands have in common."""

from collections.abc import Callable

from generator.errors import TijiError


def run_app(app: Callable[[], object]) -> None:
    """A failure that the user can mend is one line and exit status 1, not a traceback."""
    try:
        app()
    except (TijiError, OSError) as error:
        raise SystemExit(str(error)) from None
