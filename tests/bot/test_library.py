import gc
import shutil
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot import library as libraries
from bot.library import Library
from generator import registry
from generator.checkpoint import FILES, MANIFEST
from generator.store import BUNDLED, HISTORY, Store
from tests.support import tiny


@pytest.fixture
def serving(tiny_checkpoint):
    library = Library(Store())
    tiny.install(library.store, "mine", tiny_checkpoint)
    assert label(library) == "mine@v1"
    return library


def label(library):
    return library.writer("mine").model.label


def test_a_publish_and_a_rollback_show_on_the_next_request(serving, tiny_checkpoint):
    tiny.install(serving.store, "mine", tiny_checkpoint)
    assert label(serving) == "mine@v2"
    registry.rollback(serving.store, "mine")
    assert label(serving) == "mine@v1"


@pytest.mark.parametrize("name", [*FILES, MANIFEST])
@pytest.mark.parametrize("damage", ["cut", "missing"])
def test_a_damaged_checkpoint_is_refused_once_until_mended(
    serving, tiny_checkpoint, caplog, name, damage
):
    path = tiny.install(serving.store, "mine", tiny_checkpoint) / name
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2]) if damage == "cut" else path.unlink()
    assert label(serving) == label(serving) == "mine@v1"
    assert [name in r.message for r in caplog.records if r.levelname == "ERROR"] == [True]
    assert label(Library(serving.store)) == "mine@v1"
    path.write_bytes(whole)
    assert label(serving) == "mine@v2"


def test_a_newer_format_asks_for_an_upgrade(serving, tiny_checkpoint, caplog):
    (tiny.install(serving.store, "mine", tiny_checkpoint) / MANIFEST).write_text('{"format": 99}')
    assert label(serving) == "mine@v1"
    assert "upgrade" in caplog.text


def test_a_damaged_history_or_lost_folder_changes_nothing(serving, tiny_checkpoint, caplog):
    shutil.rmtree(tiny.install(serving.store, "mine", tiny_checkpoint))
    assert label(serving) == "mine@v1"
    (serving.store.root / "mine" / HISTORY).write_text('["v')
    assert label(serving) == "mine@v1"
    assert HISTORY in caplog.text


@pytest.mark.parametrize("name", ["tiji", "pinyin"])
def test_a_replaced_model_is_freed_at_once(name):
    library = Library(Store())
    library.writer(name).write()
    old = weakref.ref(library.writer(name).model)
    gc.disable()
    try:
        tiny.install(library.store, name, BUNDLED / name)
        library.writer(name)
        assert old() is None
    finally:
        gc.enable()


def test_a_slow_load_happens_once_and_holds_up_no_other_model(serving, monkeypatch):
    loads, begun, go_on, model = [], threading.Event(), threading.Event(), libraries.Model

    def slow(name, folder):
        loads.append(name)
        begun.set()
        go_on.wait(60)
        return model(name, folder)

    monkeypatch.setattr(libraries, "Model", slow)
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(serving.writer, "pinyin") for _ in range(2)]
        begun.wait(60)
        assert label(serving) == "mine@v1"
        assert not any(request.done() for request in waiting)
        go_on.set()
    assert waiting[0].result() is waiting[1].result()
    assert loads == ["pinyin"]
