"""From a run to a live model."""

from collections.abc import Sequence

from generator import registry
from generator.checkpoint import Manifest
from generator.errors import TijiError
from generator.model import Model
from generator.store import Store
from training import building, gate
from training.runs import Run


def publish(name: str, store: Store, audience: Sequence[str] | None, *, force: bool) -> Manifest:
    """A run that is still going gives its best weights so far."""
    run = Run.latest(name)
    try:
        with registry.lock(store, name):
            folder = run.folder / building.BUILT
            if not run.finished:
                folder = building.build(run, run.folder / "unfinished")
            gate.check(run, name, Model(name, folder), store, force=force)
            return registry.install(store, name, folder, audience)
    except OSError as error:
        raise TijiError(f"Could not publish {name}: {error}") from error
