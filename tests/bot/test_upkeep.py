"""`tiji init`, `doctor`, `backup` and `restore`."""

import asyncio
import tarfile
from pathlib import Path

from generator import registry
from generator.checkpoint import Checkpoint
from generator.store import Store
from tests.support.processes import tiji
from tests.support.telegram_api import TOKEN, telegram_api


def test_init_writes_the_shipped_config_and_never_over_one(home):
    assert tiji("init").returncode == 0
    assert (home / "config.yaml").read_text() == (
        Path(__file__).parents[2] / "config.yaml"
    ).read_text()
    assert "exists already" in tiji("init").stderr


async def test_doctor_says_how_to_mend_each_fault(tiny_checkpoint):
    async with telegram_api() as api:

        def doctor(token):
            return asyncio.to_thread(tiji, "doctor", TELEGRAM_TOKEN=token, TELEGRAM_API_URL=api.url)

        well = await doctor(TOKEN)
        registry.install(Store(), "mine", tiny_checkpoint)
        (Store().live("mine") / "step.onnx").write_text("")
        ill = await doctor("1:wrong-secret")
    assert (well.returncode, ill.returncode) == (0, 1)
    assert "/setprivacy" in well.stdout
    assert "tiji-train rollback mine" in ill.stdout
    assert "TELEGRAM_TOKEN was refused" in ill.stdout
    assert "wrong-secret" not in ill.stdout + ill.stderr


def test_a_backup_restores_on_another_machine(home, tmp_path, tiny_checkpoint):
    registry.install(Store(), "mine", tiny_checkpoint, ["telegram:-5"])
    (home / "config.yaml").write_text("language: ko")
    tiji("run", typed="/settings creativity=0.25\n")
    assert tiji("backup", "saved.tar").returncode == 0
    elsewhere = {"TIJI_HOME": str(tmp_path / "elsewhere")}
    Path("cut.tar").write_bytes(Path("saved.tar").read_bytes()[:20_000])
    assert "not a whole backup" in tiji("restore", "cut.tar", **elsewhere).stderr
    assert tiji("restore", "saved.tar", **elsewhere).returncode == 0
    shown = tiji("run", typed="/settings\n", **elsewhere).stdout
    assert "creativity=0.25" in shown
    assert "설정" in shown
    restored = Store(tmp_path / "elsewhere" / "models").live("mine")
    assert Checkpoint(restored).manifest.audience == ("telegram:-5",)


def test_a_backup_cannot_write_outside_the_data_folder(tmp_path):
    with tarfile.open("odd.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("../../outside"))
    assert "outside the destination" in tiji("restore", "odd.tar").stderr
    assert not (tmp_path / "outside").exists()
