"""From a run's best weights to a checkpoint."""

import json
import shutil
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import safetensors.torch

from generator import checkpoint
from generator.checkpoint import Checkpoint, Manifest
from generator.errors import TijiError
from generator.model import Model
from training import scoring
from training.core import files, model
from training.core.model import Architecture, Network
from training.corpora.document import Split
from training.export import export
from training.runs import Run

BUILT = "checkpoint"


def build(run: Run, folder: Path | None = None) -> Path:
    """Writes the checkpoint, by default in the run's own folder."""
    if not (run.folder / files.BEST).exists():
        raise TijiError("The latest run has no checkpoint yet. Run it again to resume.")
    folder = folder or run.folder / BUILT
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    size = Architecture(**json.loads((run.folder / files.PLAN).read_bytes())["architecture"])
    weights = {key: w.half() for key, w in files.load_tensors(run.folder / files.BEST).items()}
    (folder / checkpoint.WEIGHTS).write_bytes(safetensors.torch.save(weights))
    network = model.build(size)
    network.load_state_dict(weights)
    export(network, folder / checkpoint.STEP)
    for name in (checkpoint.LEXICON, checkpoint.SEEN):
        shutil.copyfile(run.folder / name, folder / name)
    recipe = run.origin.recipe
    manifest = Manifest(
        version="unpublished",
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        architecture=asdict(size),
        recipe=recipe.model_dump(mode="json"),
        corpus_digest=run.origin.corpus_digest,
        scores={},
        voices=recipe.styles if recipe.training.style_rate else (),
        audience=() if recipe.private else (checkpoint.EVERYONE,),
        checksums={n: checkpoint.checksum((folder / n).read_bytes()) for n in checkpoint.FILES},
    )
    manifest.write(folder)
    scores = scoring.score(Model("built", folder), run.held_out(Split.VALIDATION))
    manifest.write(folder, scores=scores)
    return folder


def network_of(stored: Checkpoint) -> Network:
    network = model.build(Architecture(**stored.manifest.architecture))
    network.load_state_dict(safetensors.torch.load(stored.read(checkpoint.WEIGHTS)))
    return network
