import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import safetensors.torch

from bot.library import Library
from generator import InputError, TijiError, checkpoint, registry
from generator.checkpoint import Checkpoint
from generator.model import Model
from generator.store import Store
from tests.support import tiny
from tests.training.killing import kills
from training import scoring
from training.corpora.document import Document
from training.runs import Run


@pytest.fixture
def run(tiny_checkpoint, home):
    """A finished run of `tiny`, not yet published here."""
    shutil.copytree(tiny_checkpoint.parents[2] / "runs", home / "runs")
    return Run.latest("tiny")


def live(name="mine", ids=()):
    return Library(Store()).writer(name, ids).model.manifest.version


def test_the_gate_refuses_a_worse_model_unless_forced(run, tiny_checkpoint):
    def shuffled(content):
        lexicon = json.loads(content)
        tokens = [token for token in lexicon["tokens"] if len(token) == 1]
        lexicon["tokens"] = [tokens.pop() if len(t) == 1 else t for t in lexicon["tokens"]]
        return json.dumps(lexicon).encode()

    tiny.install(Store(), "tiny", tiny_checkpoint)
    tamper(run, checkpoint.LEXICON, shuffled)
    with pytest.raises(TijiError, match=r"that of tiny@v1 .* --force"):
        tiny.cli("publish", "tiny")
    assert [folder.name for folder in (Store().root / "tiny").glob("*/")] == ["v1"]
    tiny.cli("publish", "tiny", "--force")
    assert live("tiny") == "v2"


def test_a_comparison_charges_for_unknown_characters(tiny_checkpoint):
    model = Model("tiny", tiny_checkpoint)

    def charge(text):
        charged = scoring.score(model, [Document(text)], charge_unknown=True)
        return charged["loss"] - scoring.score(model, [Document(text)])["loss"]

    assert charge("春风秋月来，青山绿水去。") == 0
    assert charge("春风咖啡来，青山绿水去。") > 1


def test_a_copied_model_cannot_break_a_bundled_ones_commands(tiny_checkpoint):
    with pytest.raises(TijiError, match=r"Korean.*name of its own"):
        tiny.cli("publish", "lyrics", "--from", tiny_checkpoint)
    assert Store().history("lyrics") == []


def test_versions_are_listed_with_scores_and_the_bundled_one_stays(tiny_checkpoint):
    for _ in range(registry.KEPT_VERSIONS + 1):
        tiny.install(Store(), "tiji", tiny_checkpoint)
    rows = [row.split() for row in tiny.cli("list").splitlines() if row.startswith("tiji ")]
    bundled = Checkpoint(*Store().bundled("tiji")).manifest.version
    assert [row[1] for row in rows] == ["v6", "v5", "v4", "v3", "v2", bundled]
    assert ["live" in row for row in rows] == [True] + [False] * 5
    assert all("perplexity" in row for row in rows)


def tamper(run, name, change):
    stored = Checkpoint(run.folder / "checkpoint")
    (stored.folder / name).write_bytes(content := change(stored.read(name)))
    checksums = stored.manifest.checksums | {name: checkpoint.checksum(content)}
    stored.manifest.write(stored.folder, checksums=checksums)


def test_force_does_not_pass_an_export_that_disagrees(run):
    def other_bias(content):
        weights = safetensors.torch.load(content)
        return safetensors.torch.save(weights | {"bias": weights["bias"] * 5})

    tamper(run, checkpoint.WEIGHTS, other_bias)
    with pytest.raises(TijiError, match="disagrees"):
        tiny.cli("publish", "tiny", "--force")


def test_force_does_not_pass_a_model_that_fails_its_forms(run):
    def no_han(content):
        lexicon = json.loads(content)
        tokens = [f"<{n}>" if len(t) == 1 else t for n, t in enumerate(lexicon["tokens"])]
        return json.dumps(lexicon | {"tokens": tokens}).encode()

    tamper(run, checkpoint.LEXICON, no_han)
    with pytest.raises(TijiError, match="forms"):
        tiny.cli("publish", "tiny", "--force")


def test_a_publisher_killed_at_each_step_leaves_a_whole_model_live(tiny_checkpoint):
    for _ in range(registry.KEPT_VERSIONS):
        before = tiny.install(Store(), "mine", tiny_checkpoint).name
    served = {}
    for step in kills("publish", "mine", "--from", tiny_checkpoint):
        served[step] = live()
        assert served[step] == Store().history("mine")[-1]
    assert served["open", checkpoint.STEP] == served["os.rename", "history.partial"] == before
    assert served["os.rmdir", "v"] != before
    assert {folder.name for folder in (Store().root / "mine").glob("*/")} == {
        *Store().history("mine")
    }


def test_a_full_disk_leaves_the_old_model_live(run, tiny_checkpoint):
    tiny.install(Store(), "mine", tiny_checkpoint)
    command = f"ulimit -f 16; exec '{tiny.BIN}/tiji-train' publish mine --from '{tiny_checkpoint}'"
    done = subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "File too large" in done.stderr
    assert (live(), (Store().root / "mine" / "staged").exists()) == ("v1", False)


def test_publishers_at_once_take_turns(tiny_checkpoint):
    command = [tiny.BIN / "tiji-train", "publish", "mine", "--from", tiny_checkpoint]
    with ThreadPoolExecutor() as pool:
        others = pool.map(subprocess.check_call, [command] * 2)
        list(pool.map(lambda _: tiny.install(Store(), "mine", tiny_checkpoint), range(2)))
        list(others)
    assert (Store().history("mine"), live()) == (["v1", "v2", "v3", "v4"], "v4")


def test_old_versions_are_pruned_and_numbers_never_reused(tiny_checkpoint):
    for _ in range(7):
        tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.cli("rollback", "mine")
    tiny.install(Store(), "mine", tiny_checkpoint)
    kept = sorted(folder.name for folder in (Store().root / "mine").glob("*/"))
    assert kept == Store().history("mine") == ["v3", "v4", "v5", "v6", "v8"]


def test_an_audience_outlasts_publishes_and_rollbacks(tiny_checkpoint):
    tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.cli("audience", "mine", "telegram:-5")
    for change in (["rollback", "mine"], ["publish", "mine", "--from", tiny_checkpoint]):
        tiny.cli(*change)
        assert live(ids={"telegram:-5"})
        with pytest.raises(InputError, match=r"no model named mine\. Models: (?!.*mine)"):
            live(ids={"telegram:-6"})


def test_delete_erases_the_model_and_its_text(run, home):
    tiny.cli("publish", "tiny")
    tiny.cli("delete", "tiny", "--yes")
    assert [path for path in home.rglob("*") if path.is_file() and path.stat().st_size] == []
