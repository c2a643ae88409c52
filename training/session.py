"""One `tiji-train run`: choose the recipe, open the run, and train with a progress bar."""

import math
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from generator.errors import TijiError
from generator.store import Store
from training import corpora
from training.core.loop import DivergedError, Status, Trainer
from training.corpora import own
from training.recipe import RECIPES, Recipe
from training.runs import Run, only_trainer


def train(
    name: str,
    paths: Sequence[Path],
    recipe_file: Path | None,
    overrides: Sequence[str],
    minutes: float | None,
    *,
    prepare_only: bool = False,
) -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    with only_trainer(name):
        recipe = _recipe(name, bool(paths), recipe_file, overrides)
        documents = corpora.public(recipe.corpus) if recipe.corpus else own.split(own.read(paths))
        console.print(f"Read {len(documents):,} poems.")
        run = Run.open(name, recipe, documents)
        del documents
        if prepare_only:
            console.print(run.folder)
            return
        status = _with_progress(Trainer(run.folder), minutes, console)
        run.finish(status)
    console.print(f"Trained for {status.seconds:.0f} s. To serve it: tiji-train publish {name}")


def _recipe(name: str, own_text: bool, file: Path | None, overrides: Sequence[str]) -> Recipe:
    if own_text and not file:
        base = name if name in Store().names() else "tiji"
        return Recipe.read(RECIPES / "fine-tune.yaml", {"base": base}, overrides)
    file = file or RECIPES / f"{name}.yaml"
    if file.parent == RECIPES and not file.exists():
        raise TijiError(f"There is no recipe named {name}. Give --corpus FILE or --recipe FILE.")
    recipe = Recipe.read(file, {}, overrides)
    if not (own_text or recipe.corpus):
        raise TijiError(f"The recipe {file.stem} names no corpus. Give --corpus FILE.")
    return recipe.model_copy(update={"corpus": None}) if own_text else recipe


def _with_progress(trainer: Trainer, minutes: float | None, console: Console) -> Status:
    if trainer.status.step:
        console.print(f"Resuming at step {trainer.status.step:,}.")
    columns = (BarColumn(), TaskProgressColumn(), "{task.description}", TimeRemainingColumn())
    with Progress(*columns, console=console, refresh_per_second=2) as progress:
        task = progress.add_task("starting", total=1, completed=trainer.status.progress)  # type: ignore[arg-type]

        def report(status: Status) -> None:
            progress.update(task, completed=status.progress, description=f"loss {status.loss:.3f}")
            if status.history and status.history[-1]["step"] == status.step:
                loss = status.history[-1]["held_out"]
                console.print(
                    f"{status.progress:4.0%}  step {status.step:,}  loss {status.loss:.3f}  "
                    f"held out {loss:.3f} (perplexity {math.exp(min(loss, 50)):.1f})"
                )

        try:
            return trainer.train(minutes, report)
        except DivergedError as error:
            raise TijiError(f"{error} Try a lower --set training.learning_rate.") from error
