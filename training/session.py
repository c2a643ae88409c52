"""One `tiji-train run`, with its progress bar."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from generator.store import Store
from training import report
from training.choosing import Order, choose
from training.core.loop import Status
from training.runs import Run, only_trainer

EVALUATION = (
    "step {step:,}  train: loss {train:.3f}, accuracy {train_accuracy:.1%}  "
    "held out: loss {held_out:.3f}, accuracy {held_out_accuracy:.1%}"
)


def train(order: Order, minutes: float | None, *, prepare_only: bool = False) -> None:
    console, store = Console(markup=False, highlight=False, soft_wrap=True), Store()
    with only_trainer(order.name):
        recipe, documents = choose(order, store)
        console.print(f"Read {len(documents):,} documents.")
        run = Run.open(store.runs(order.name), recipe, documents)
        del documents
        if prepare_only:
            console.print(run.folder)
            return
        status = _with_progress(run, minutes, console)
        findings = report.write(run, order.name, store, status)
        run.finish(status)
    console.print("", *findings.samples[:2], sep="\n\n")
    console.print(f"\nTrained for {status.seconds:.0f} s. {findings.comparison}")
    console.print(f"Report: {run.folder / report.PAGE}")
    console.print(
        f"To serve it: tiji-train publish {order.name}" + " --audience ID" * recipe.private
    )


def _with_progress(run: Run, minutes: float | None, console: Console) -> Status:
    trainer = run.trainer()
    if trainer.status.step:
        console.print(f"Resuming at step {trainer.status.step:,}.")
    columns = (BarColumn(), TaskProgressColumn(), "{task.description}", TimeRemainingColumn())
    with Progress(*columns, console=console, refresh_per_second=2) as progress:
        task = progress.add_task("starting", total=1, completed=trainer.status.progress)  # type: ignore[arg-type]

        def show(status: Status) -> None:
            progress.update(task, completed=status.progress, description=f"loss {status.loss:.3f}")
            if status.history and status.history[-1]["step"] == status.step:
                console.print(f"{status.progress:4.0%}", EVALUATION.format(**status.history[-1]))

        return run.train(trainer, minutes, show)
