"""`tiji-train`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from generator import registry
from generator.checkpoint import Checkpoint
from generator.console import run_app
from generator.store import Store

app = typer.Typer(
    help="Train, score and publish tiji's models.", no_args_is_help=True, add_completion=False
)

Corpus = Annotated[list[Path] | None, typer.Option(help="A file or a folder of your own text.")]
Chat = Annotated[str | None, typer.Option(help="Which chat of an export, by name or id.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Commands import what they need when they run: torch is slow to load, and may not be installed.


@app.command()
def run(
    name: str,
    corpus: Corpus = None,
    chat: Chat = None,
    minutes: Annotated[float | None, typer.Option(min=0, help="Training time in all.")] = None,
    recipe: Annotated[Path | None, typer.Option(help="A recipe file of your own.")] = None,
    overrides: Annotated[
        list[str] | None, typer.Option("--set", help="Change the recipe: KEY=VALUE.")
    ] = None,
    prepare_only: Annotated[bool, typer.Option(help="Write the run folder and stop.")] = False,
) -> None:
    """Train NAME, or resume its unfinished run."""
    from training import session
    from training.choosing import Order

    order = Order(
        name=name, paths=corpus or (), chat=chat, recipe=recipe, overrides=overrides or ()
    )
    session.train(order, minutes, prepare_only=prepare_only)


@app.command()
def inspect(
    corpus: Annotated[list[Path], typer.Option(help="A file or a folder.")],
    chat: Chat = None,
    as_json: Json = False,
) -> None:
    """Show what a model would learn from your text, and what is dropped."""
    from training import inspection, own

    found = own.read(corpus, chat=chat)
    print(
        json.dumps(inspection.facts(found), ensure_ascii=False)
        if as_json
        else inspection.account(found)
    )


@app.command("eval")
def evaluate(
    name: str,
    split: Literal["validation", "test"] = "test",
    corpus: Corpus = None,
    chat: Chat = None,
    as_json: Json = False,
) -> None:
    """Score the live version of NAME as it is served, on held-out text or on all of a file."""
    from generator.model import Model
    from training import held_out, own, scoring
    from training.corpora.document import Split

    model = Model(name, Store().live(name))
    documents = (
        own.read(corpus, model.language, chat).documents
        if corpus
        else held_out.of(model.manifest, Split[split.upper()])
    )
    scores = scoring.score(model, documents)
    print(json.dumps(scores) if as_json else _words(scores))


@app.command()
def publish(
    name: str,
    force: Annotated[bool, typer.Option(help="Even if its scores are worse.")] = False,
    audience: Annotated[list[str] | None, typer.Option(help="An id that it may serve.")] = None,
    source: Annotated[
        Path | None, typer.Option("--from", help="A checkpoint folder from another machine.")
    ] = None,
) -> None:
    """Make the latest run of NAME live. Running bots switch to it."""
    if source:
        manifest = registry.install(Store(), name, source, audience or None)
    else:
        from training import publishing

        manifest = publishing.publish(name, Store(), audience or None, force=force)
    print(f"{name} {manifest.version} is live. Validation: {_words(manifest.scores)}")
    if not manifest.audience:
        print(f"It serves no one yet. Name who: tiji-train audience {name} telegram:-100123")


@app.command()
def rollback(name: str) -> None:
    """Make the previous version of NAME live."""
    print(f"{name} {registry.rollback(Store(), name)} is live.")


@app.command()
def audience(name: str, ids: list[str]) -> None:
    """Let NAME serve only these users, chats and servers, or `everyone`."""
    registry.set_audience(Store(), name, ids)
    print(f"{name} serves {', '.join(ids)}.")


@app.command()
def delete(
    name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Erase NAME's published versions, its runs and their text. A bundled version stays."""
    from broker import jobs

    if not yes:
        typer.confirm(f"Erase {name} for good?", abort=True)
    jobs.delete_model(Store(), name)
    print(f"{name} is erased.")


@app.command()
def worker() -> None:
    """Run the jobs that /train queues, at low priority."""
    from training import worker

    worker.serve()


@app.command("list")
def list_models(as_json: Json = False) -> None:
    """Show each model's versions, the live one first."""
    store = Store()
    models = {
        name: [Checkpoint(f).manifest for f in store.versions(name)] for name in store.names()
    }
    if as_json:
        live = {
            name: {
                "version": versions[0].version,
                "audience": versions[0].audience,
                **versions[0].architecture,
            }
            for name, versions in models.items()
        }
        print(json.dumps(live))
        return
    for name, versions in models.items():
        for index, manifest in enumerate(versions):
            mark = "" if index else "live"
            about = f"{_words(manifest.scores)}; serves {', '.join(manifest.audience) or 'no one'}"
            print(name, manifest.version, f"{mark:4}", manifest.created, about)


def _words(scores: dict[str, float]) -> str:
    return ", ".join(f"{key} {round(value, 3):.10g}" for key, value in scores.items())


def main() -> None:
    try:
        run_app(app)
    except ModuleNotFoundError as error:
        raise SystemExit(
            f'Training needs {error.name}. Run `make setup`, or pip install ".[train]".'
        ) from None
