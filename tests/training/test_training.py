import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from generator import Poet, TijiError
from generator.checkpoint import STEP
from generator.model import Model
from generator.plain import Plain
from generator.store import Store
from tests.support import tiny
from tests.training.killing import kills
from training import held_out
from training.choosing import Order, choose
from training.core import files, loop
from training.core.loop import Trainer
from training.corpora import four_lines
from training.corpora.document import Document, Split
from training.recipe import Recipe, Size, Training
from training.runs import RESULT, Run, only_trainer


class KilledError(Exception):
    pass


def result(name):
    return json.loads((Run.latest(name).folder / RESULT).read_text())


def trained(name, folder, *more, minutes=None):
    """The run's status, without the slow export."""
    tiny.train(name, folder, *more, "--prepare-only")
    return Trainer(Run.latest(name).folder).train(minutes, lambda status: None)


def held_out_losses(tiny_checkpoint):
    (file,) = tiny_checkpoint.parents[2].glob(f"runs/tiny/*/{RESULT}")
    return [entry["held_out"] for entry in json.loads(file.read_text())["history"]]


def weights(name):
    return files.load_tensors(Run.latest(name).folder / files.BEST)


def test_the_loss_falls_and_int8_serves_what_was_trained(tiny_checkpoint):
    first, *_, last = held_out_losses(tiny_checkpoint)
    assert last < first - 0.1
    assert Model("tiny", tiny_checkpoint).manifest.scores["loss"] == pytest.approx(last, abs=0.04)


def test_a_killed_run_resumes_to_the_very_same_weights(tmp_path, monkeypatch):
    more = ("--set", "training.dropout=0.1", "--set", "training.final_share=0.3")
    trained("whole", tmp_path, *more)
    tiny.train("cut", tmp_path, *more, "--prepare-only")
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)

    def die(status):
        if status.step == 20:
            raise KilledError

    with pytest.raises(KilledError):
        Trainer(Run.latest("cut").folder).train(None, die)
    assert "Resuming at step 20" in tiny.train("cut", tmp_path, *more)
    torch.testing.assert_close(weights("cut"), weights("whole"), rtol=0, atol=0)
    assert not Run.latest("cut").folder.joinpath(files.STATE).exists()


def test_a_trainer_killed_at_each_step_ends_as_an_unharmed_one_does(tmp_path, tiny_checkpoint):
    steps = set()
    for _, file in kills(*tiny.arguments("cut", tmp_path), exported=tiny_checkpoint / STEP):
        steps.add(file)
        if any(Store().runs("cut").glob(f"*/{RESULT}")):
            break
    assert {files.PLAN, "state.partial", "best.partial", STEP, RESULT} <= steps
    losses = [entry["held_out"] for entry in result("cut")["history"]]
    assert losses == pytest.approx(held_out_losses(tiny_checkpoint), abs=1e-4)
    assert "v1 is live" in tiny.cli("publish", "cut")


def test_one_process_trains_a_name_at_a_time(tmp_path):
    with only_trainer("mine"), pytest.raises(TijiError, match="Another process"):
        tiny.train("mine", tmp_path)


def test_a_run_stops_once_it_no_longer_improves(tmp_path):
    more = ("epochs=200", "evaluations=200", "patience=2", "warmup=0.001")
    status = trained("mine", tmp_path, *(f"--set=training.{change}" for change in more))
    losses = [entry["held_out"] for entry in status.history]
    assert (losses[-3], status.epoch < 100) == (min(losses), True)


@pytest.mark.parametrize(
    ("line", "base"),
    [
        ("春风吹绿柳", "tiji"),
        ("바람이 분다", "lyrics"),
        ("The wind", "shakespeare"),
        ("春の夜に", None),
    ],
)
def test_own_text_gets_the_nearest_model_and_a_batch_to_suit(tmp_path, line, base):
    def recipe(count):
        (tmp_path / "a.json").write_text(json.dumps([f"{line} {n}" for n in range(count)]))
        return choose(Order(name="mine", paths=[tmp_path / "a.json"]), Store())[0]

    small, large = recipe(50), recipe(5000)
    assert (small.base, small.model is None) == (base, base is not None)
    assert small.training.batch_tokens < large.training.batch_tokens


def test_the_manual_has_every_key_of_a_recipe():
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text("utf-8")
    parts = {"": Recipe, "model.": Size, "training.": Training}
    keys = {prefix + key for prefix, part in parts.items() for key in part.model_fields}
    assert {key for key in keys if f"`{key}`" not in manual} <= {"model", "training"}


def test_a_spent_time_budget_still_leaves_a_checkpoint(tmp_path):
    assert trained("quick", tmp_path, "--set", "training.epochs=1000", minutes=0).step == 1
    assert weights("quick")


@pytest.mark.parametrize(("cell", "layers"), [("gru", 2), ("rnn", 3)])
def test_every_cell_trains_exports_and_serves(tmp_path, cell, layers):
    tiny.train("mine", tmp_path, "--set", f"model.cell={cell}", "--set", f"model.layers={layers}")
    tiny.cli("publish", "mine")
    assert [line[0] for line in Poet("mine").acrostic("春秋", seed=0).lines[:2]] == ["春", "秋"]


def test_the_textbook_lyrics_model_learns_its_four_lines_by_heart():
    tiny.cli("run", "textbook-lyrics")
    tiny.cli("publish", "textbook-lyrics")
    first = four_lines.load()[0].text.split("\n")[0]
    plain = Plain(Model("textbook-lyrics", Store().live("textbook-lyrics")))
    assert plain.write(first.split()[0], words=8, creativity=0).text.startswith(first)


def test_a_textbook_model_of_chinese_trains_and_writes(tmp_path):
    tiny.train("plain", tmp_path, "--set", "model.plain=true")
    tiny.cli("publish", "plain")
    poem = Plain(Model("plain", Store().live("plain"))).write("春风", k=10, seed=0)
    assert (poem.text[:2], len(poem.text)) == ("春风", 12)


def test_a_diverging_run_stops_and_says_so(tmp_path):
    with pytest.raises(TijiError, match="learning_rate"):
        tiny.train("wild", tmp_path, "--set", "training.learning_rate=1.0e+30")


def test_two_processes_learn_as_one_does(tmp_path):
    one = trained("one", tmp_path, "--set", "training.epochs=2").history
    tiny.train("two", tmp_path, "--set", "training.epochs=2", "--prepare-only")
    launch = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    folder = Run.latest("two").folder
    subprocess.run([sys.executable, *launch.split(), "-m", "training.core", folder], check=True)
    two = json.loads(files.load_note(folder / files.STATE))["history"][-1]["held_out"]
    assert two == pytest.approx(one[-1]["held_out"], abs=0.02)
    assert two < one[0]["held_out"] - 0.05


def test_own_poems_fine_tune_the_bundled_model_and_roll_back(tmp_path, poet):
    corpus = tmp_path / "mine.txt"
    extra = [f"题记：此情可待成追忆，只是{n}时已惘然。" for n in "当那彼这其旧此何"]
    extra += [f"咖啡：{n}杯咖啡，OK！" for n in "一两三四五六"]
    corpus.write_text("\n".join(tiny.poems(60) + extra), "utf-8")
    before = json.loads(tiny.cli("eval", "tiji", "--corpus", corpus, "--json"))
    more = ("epochs=3", "evaluations=1", "learning_rate=0.01")  # a rate that makes it forget
    tiny.cli("run", "tiji", "--corpus", corpus, *(f"--set=training.{change}" for change in more))
    # Stands in for the Tang and Song validation split, which is a long download.
    known = [Document(poet.poem(lines=8, seed=n).text, split=Split.VALIDATION) for n in range(5)]
    held_out.keep(held_out.path(poet.model.manifest.corpus_digest), known)
    with pytest.raises(TijiError, match="forgotten too much"):
        tiny.cli("publish", "tiji")
    tiny.cli("publish", "tiji", "--force")
    assert "against" in (Run.latest("tiji").folder / "report.md").read_text()
    assert (Run.latest("tiji").folder / "loss.png").read_bytes().startswith(b"\x89PNG")

    listed = json.loads(tiny.cli("list", "--json"))["tiji"]
    assert listed["version"] == "v1"
    assert listed["vocabulary"] > len(poet.model.vocabulary)
    assert (
        json.loads(tiny.cli("eval", "tiji", "--corpus", corpus, "--json"))["loss"] < before["loss"]
    )
    assert json.loads(tiny.cli("eval", "tiji", "--json")).keys() == before.keys()
    tuned = Poet("tiji")
    assert tuned.acrostic("我为秋香", seed=0).form == "jueju"
    assert "白日依山尽" in tuned.model.seen

    tiny.cli("rollback", "tiji")
    assert Poet("tiji").model.label == poet.model.label
    with pytest.raises(TijiError, match="no earlier version"):
        tiny.cli("rollback", "tiji")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "nothing"], "no recipe named nothing"),
        (["run", "../up"], "name"),
        (["run", "tiji", "--set", "training.epoch=1"], "training.epoch"),
        (["run", "tiji", "--set", "epochs"], "--set"),
        (["run", "mine", "--corpus", "missing.txt"], "missing.txt"),
        (["publish", "tiji"], "no run"),
        (["eval", "nothing"], "no model named nothing"),
        (["rollback", "nothing"], "no model named nothing"),
    ],
)
def test_mistakes_are_named(arguments, cause):
    with pytest.raises(TijiError, match=cause):
        tiny.cli(*arguments)
