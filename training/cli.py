"""`tiji-train`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from generator.checkpoint import Checkpoint
from generator.console import run_app
from generator.store import Store

app = typer.Typer(
    help="Train, score and publish tiji's models.", no_args_is_help=True, add_completion=False
)

Corpus = Annotated[
    list[Path] | None, typer.Option(help="A file of your own with one title:text a line.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Commands import what they need when they run: torch is slow to load, and may not be installed.


@app.command()
def run(
    name: str,
    corpus: Corpus = None,
    minutes: Annotated[float | None, typer.Option(min=0, help="Training time in all.")] = None,
    recipe: Annotated[Path | None, typer.Option(help="A recipe file of your own.")] = None,
    overrides: Annotated[
        list[str] | None, typer.Option("--set", help="Change the recipe: KEY=VALUE.")
    ] = None,
    prepare_only: Annotated[bool, typer.Option(help="Write the run folder and stop.")] = False,
) -> None:
    """Train NAME, or resume its unfinished run."""
    from training import session

    session.train(name, corpus or [], recipe, overrides or [], minutes, prepare_only=prepare_only)


@app.command("eval")
def evaluate(
    name: str,
    split: Literal["validation", "test"] = "test",
    corpus: Corpus = None,
    as_json: Json = False,
) -> None:
    """Score the live version of NAME as it is served, on held-out text or on all of a file."""
    from generator.model import Model
    from training import held_out, scoring
    from training.corpora import own
    from training.corpora.document import Split

    model = Model(name, Store().live(name))
    documents = own.read(corpus) if corpus else held_out.of(model.manifest, Split[split.upper()])
    scores = scoring.score(model, documents)
    print(json.dumps(scores) if as_json else _words(scores))


@app.command()
def publish(
    name: str,
    force: Annotated[bool, typer.Option(help="Even if it scores below the live one.")] = False,
) -> None:
    """Make the latest run of NAME live. Running bots switch to it."""
    from training import publishing

    manifest = publishing.publish(name, Store(), force=force)
    print(f"{name} {manifest.version} is live. Validation: {_words(manifest.scores)}")


@app.command()
def rollback(name: str) -> None:
    """Make the previous version of NAME live."""
    from training import registry

    print(f"{name} {registry.rollback(Store(), name)} is live.")


@app.command("list")
def list_models(as_json: Json = False) -> None:
    """Show each model's versions, the live one first."""
    store = Store()
    models = {
        name: [Checkpoint(f).manifest for f in store.versions(name)] for name in store.names()
    }
    if as_json:
        live = {
            name: {"version": versions[0].version, **versions[0].architecture}
            for name, versions in models.items()
        }
        print(json.dumps(live))
        return
    for name, versions in models.items():
        for index, manifest in enumerate(versions):
            mark = "" if index else "live"
            print(name, manifest.version, f"{mark:4}", manifest.created, _words(manifest.scores))


def _words(scores: dict[str, float]) -> str:
    return ", ".join(f"{key} {round(value, 3):.10g}" for key, value in scores.items())


def main() -> None:
    try:
        run_app(app)
    except ModuleNotFoundError as error:
        raise SystemExit(
            f'Training needs {error.name}. Run `make setup`, or pip install ".[train]".'
        ) from None
