"""From a run to a live model: export, score, gate, install."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import safetensors.torch

from generator import Poet, checkpoint
from generator.checkpoint import Manifest
from generator.errors import CheckpointError, TijiError
from generator.model import Model
from generator.store import Store
from training import held_out, registry, scoring
from training.core import files
from training.core.model import Architecture, Network
from training.corpora.document import Split
from training.export import export
from training.runs import Run


def publish(name: str, store: Store, *, force: bool = False) -> Manifest:
    run = Run.latest(name)
    if not (run.folder / files.BEST).exists():
        raise TijiError(f"The latest run of {name} has no checkpoint yet. Run it again to resume.")
    with registry.lock(store, name):
        staged = store.root / name / "staged"
        shutil.rmtree(staged, ignore_errors=True)
        try:
            manifest = build(run, registry.next_version(store, name), staged)
            _gate(Model(name, staged), None if force else _live(store, name))
            registry.install(store, name, staged)
        except OSError as error:
            raise TijiError(f"Could not publish {name}: {error}") from error
        finally:
            shutil.rmtree(staged, ignore_errors=True)
    return manifest


def build(run: Run, version: str, folder: Path) -> Manifest:
    """Writes the run's best weights as a checkpoint."""
    folder.mkdir()
    architecture = json.loads((run.folder / files.PLAN).read_bytes())["architecture"]
    weights = {key: w.half() for key, w in files.load_tensors(run.folder / files.BEST).items()}
    (folder / checkpoint.WEIGHTS).write_bytes(safetensors.torch.save(weights))
    network = Network(Architecture(**architecture))
    network.load_state_dict(weights)
    export(network, folder / checkpoint.STEP)
    for name in (checkpoint.LEXICON, checkpoint.SEEN):
        shutil.copyfile(run.folder / name, folder / name)
    recipe = run.origin.recipe
    manifest = Manifest(
        version=version,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        architecture=architecture,
        recipe=recipe.model_dump(mode="json"),
        corpus_digest=run.origin.corpus_digest,
        scores={},
        voices=recipe.styles if recipe.training.style_rate else (),
        checksums={n: checkpoint.checksum((folder / n).read_bytes()) for n in checkpoint.FILES},
    )
    _write(manifest, folder)
    scores = scoring.score(Model("staged", folder), held_out.of(manifest, Split.VALIDATION))
    return _write(manifest.model_copy(update={"scores": scores}), folder)


def _write(manifest: Manifest, folder: Path) -> Manifest:
    (folder / checkpoint.MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")
    return manifest


def _live(store: Store, name: str) -> Model | None:
    try:
        return Model(name, store.live(name)) if store.versions(name) else None
    except CheckpointError:  # anything is better than a model that does not load
        return None


def _gate(new: Model, live: Model | None) -> None:
    try:
        Poet(new).acrostic("我为秋香", seed=0)
    except TijiError as error:
        raise TijiError(f"Not published: {new.label} cannot write a quatrain.") from error
    if live:
        text = held_out.of(new.manifest, Split.VALIDATION)
        ours, theirs = (scoring.score(m, text, charge_unknown=True)["loss"] for m in (new, live))
        if ours > theirs:
            raise TijiError(
                f"Not published: on the run's held-out text its loss is {ours:.3f}, and that of "
                f"{live.label} is {theirs:.3f}. Train for longer, or publish with --force."
            )
