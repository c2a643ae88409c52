import json
import subprocess
import sys

import pytest
import torch

from generator import Poet, TijiError
from generator.model import Model
from generator.store import Store
from tests.support import tiny
from training.core import files, loop
from training.core.loop import Trainer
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
    tiny.train("whole", tmp_path, *more)
    tiny.train("cut", tmp_path, *more, "--prepare-only")
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)

    def die(status):
        if status.step == 20:
            raise KilledError

    with pytest.raises(KilledError):
        Trainer(Run.latest("cut").folder).train(None, die)
    assert "Resuming at step 20" in tiny.train("cut", tmp_path, *more)
    torch.testing.assert_close(weights("cut"), weights("whole"), rtol=0, atol=0)
    assert "Resuming" not in tiny.train("cut", tmp_path, *more)


def test_a_spent_time_budget_still_leaves_a_checkpoint(tmp_path):
    tiny.train("quick", tmp_path, "--minutes", "0", "--set", "training.epochs=1000")
    assert result("quick")["step"] == 1
    assert weights("quick")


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
    tiny.cli("run", "tiji", "--corpus", corpus, "--set", "training.epochs=2")
    tiny.cli("publish", "tiji")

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


def test_the_gate_refuses_a_worse_model_and_leaves_nothing(tmp_path, tiny_checkpoint):
    tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.train("mine", tmp_path, "--minutes", "0")
    with pytest.raises(TijiError, match="--force"):
        tiny.cli("publish", "mine")
    assert [folder.name for folder in (Store().root / "mine").glob("*/")] == ["v1"]


def test_old_versions_are_pruned_and_numbers_never_reused(tiny_checkpoint):
    for _ in range(7):
        tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.cli("rollback", "mine")
    tiny.install(Store(), "mine", tiny_checkpoint)
    kept = sorted(folder.name for folder in (Store().root / "mine").glob("*/"))
    assert kept == Store().history("mine") == ["v3", "v4", "v5", "v6", "v8"]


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
