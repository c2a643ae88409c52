import json
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
import safetensors.torch

from bot.library import Library
from generator import InputError, TijiError, checkpoint, registry
from generator.checkpoint import Checkpoint
from generator.store import Store
from tests.support import tiny
from training.runs import Run

# Kills itself just before its Nth change to the disk.
DYING = """
import os, signal, sys
from pathlib import Path
from generator import registry
from generator.store import Store

left = int(sys.argv[2])

def watch(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.mkdir", "os.rmdir"):
        if not (left := left - 1):
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(watch)
registry.install(Store(), "mine", Path(sys.argv[1]))
"""


@pytest.fixture
def run(tiny_checkpoint, home):
    """A finished run of `tiny`, not yet published here."""
    shutil.copytree(tiny_checkpoint.parents[2] / "runs", home / "runs")
    return Run.latest("tiny")


def live(name="mine", ids=()):
    return Library(Store()).writer(name, ids).model.manifest.version


def test_the_gate_refuses_a_worse_model_unless_forced(tmp_path, tiny_checkpoint):
    tiny.install(Store(), "mine", tiny_checkpoint)
    tiny.train("mine", tmp_path, "--minutes", "0")
    with pytest.raises(TijiError, match="--force"):
        tiny.cli("publish", "mine")
    assert [folder.name for folder in (Store().root / "mine").glob("*/")] == ["v1"]
    tiny.cli("publish", "mine", "--force")
    assert live() == "v2"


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
    for step in count(1):
        done = subprocess.run(
            [sys.executable, "-B", "-c", DYING, tiny_checkpoint, str(step)], check=False
        )
        assert live() == Store().history("mine")[-1]
        if done.returncode != -signal.SIGKILL:
            break
    assert (done.returncode, step > 10, live() != before) == (0, True, True)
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
