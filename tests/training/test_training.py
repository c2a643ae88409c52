import json
import subprocess
import sys

import pytest
import torch

from generator import Poet, TijiError
from generator.model import Model
from generator.plain import Plain
from generator.store import Store
from tests.support import tiny
from training import held_out
from training.core import files, loop
from training.core.loop import Trainer
from training.corpora import four_lines
from training.corpora.document import Document, Split
from training.runs import RESULT, Run


class KilledError(Exception):
    pass


def result(name):
    return json.loads((Run.latest(name).folder / RESULT).read_text())


def weights(name):
    return files.load_tensors(Run.latest(name).folder / files.BEST)


def test_the_loss_falls_and_int8_serves_what_was_trained(tiny_checkpoint):
    history = json.loads(next(tiny_checkpoint.parents[2].glob(f"runs/tiny/*/{RESULT}")).read_text())
    first, *_, last = (entry["held_out"] for entry in history["history"])
    assert last < first - 0.1
    assert Model("tiny", tiny_checkpoint).manifest.scores["loss"] == pytest.approx(last, abs=0.04)


def test_a_killed_run_resumes_to_the_very_same_weights(tmp_path, monkeypatch):
    more = ("--set", "training.dropout=0.1", "--set", "training.final_share=0.3")
    tiny.train("whole", tmp_path, *more, "--prepare-only")
    Trainer(Run.latest("whole").folder).train(None, lambda status: None)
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


def test_a_spent_time_budget_still_leaves_a_checkpoint(tmp_path):
    tiny.train("quick", tmp_path, "--minutes", "0", "--set", "training.epochs=1000")
    assert result("quick")["step"] == 1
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


def test_a_diverging_run_stops_and_says_so(tmp_path):
    with pytest.raises(TijiError, match="learning_rate"):
        tiny.train("wild", tmp_path, "--set", "training.learning_rate=1.0e+30")


def test_two_processes_learn_as_one_does(tmp_path):
    tiny.train("one", tmp_path)
    tiny.train("two", tmp_path, "--prepare-only")
    launch = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    folder = Run.latest("two").folder
    subprocess.run([sys.executable, *launch.split(), "-m", "training.core", folder], check=True)
    two = json.loads(files.load_note(folder / files.STATE))["history"][-1]["held_out"]
    assert two == pytest.approx(result("one")["history"][-1]["held_out"], abs=0.05)


def test_own_poems_fine_tune_the_bundled_model_and_roll_back(tmp_path, poet):
    corpus = tmp_path / "mine.txt"
    extra = [f"题记：此情可待成追忆，只是{n}时已惘然。" for n in "当那彼这其旧此何"]
    extra += [f"咖啡：{n}杯咖啡，OK！" for n in "一两三四五六"]
    corpus.write_text("\n".join(tiny.poems(60) + extra), "utf-8")
    before = json.loads(tiny.cli("eval", "tiji", "--corpus", corpus, "--json"))
    tiny.cli(
        "run",
        "tiji",
        "--corpus",
        corpus,
        "--set",
        "training.epochs=3",
        "--set",
        "training.learning_rate=0.002",
    )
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
