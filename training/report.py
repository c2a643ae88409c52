"""What a finished run leaves to be read: a loss plot, scores beside the live model's, samples."""

from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from generator.errors import TijiError
from generator.model import Model
from generator.store import Store
from training import building, gate
from training.core.loop import Status
from training.runs import Run

PAGE, PLOT = "report.md", "loss.png"


@dataclass(frozen=True)
class Findings:
    losses: gate.Losses
    samples: list[str]

    @property
    def comparison(self) -> str:
        ours, theirs, rival = self.losses
        against = f", against {theirs:.3f} for {rival}" if rival else ""
        return f"Held-out loss a character: {ours:.3f}{against}. Lower is better."


def write(run: Run, name: str, store: Store, status: Status) -> Findings:
    """Also builds the run's checkpoint, since that is what is scored."""
    model = Model(name, building.build(run))
    rival = gate.live(store, name) or gate.live(store, run.origin.recipe.base or name)
    try:
        samples = gate.samples(model)
    except TijiError as error:
        samples = [str(error)]
    findings = Findings(gate.losses(run, model, rival), samples)
    _plot(status, run.folder / PLOT)
    parts = [
        f"# {name}",
        f"Trained for {status.step:,} steps, in {status.seconds:.0f} s.",
        f"![Loss by step]({PLOT})",
        "The weights kept are those at the lowest point of the held-out curve.",
        findings.comparison,
        "## Samples",
        *(f"```\n{sample}\n```" for sample in samples),
    ]
    (run.folder / PAGE).write_text("\n\n".join(parts) + "\n", "utf-8")
    return findings


def _plot(status: Status, path: Path) -> None:
    figure = Figure(figsize=(7, 4))
    axes = figure.subplots()
    steps = [entry["step"] for entry in status.history]
    for key, label in (("train", "training text"), ("held_out", "held-out text")):
        axes.plot(steps, [entry[key] for entry in status.history], marker=".", label=label)
    axes.set(xlabel="step", ylabel="loss (nats a token)")
    axes.legend()
    figure.savefig(path)
