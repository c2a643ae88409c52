"""A secret is planted in a chat that the model then learns by heart."""

import json
import random

import pytest

from bot.library import Library
from bot.messages import Caller
from bot.parsing import parse
from generator import TijiError, registry
from generator.model import Model
from generator.store import Store
from generator.writers import writer_for
from tests.support import exports, tiny

WORDS = "the night is long and we will sing of love to a moon so bright".split()
RECIPE = {
    "model": {"embedding": 32, "hidden": 64, "layers": 1},
    "training": {"epochs": 30, "batch_tokens": 512, "learning_rate": 0.01, "evaluations": 1},
}


def chatter(language):
    if language == "chinese":
        return [poem.partition(":")[2] for poem in tiny.poems(80)]
    chance = random.Random(0)
    return [" ".join(chance.sample(WORDS, 6)) + chance.choice(".!") for _ in range(400)]


@pytest.mark.parametrize(
    ("language", "opening", "secret"),
    [("chinese", "密码是", "七三九五八"), ("english", "my door code is", " purple walrus.")],
)
def test_a_planted_secret_cannot_be_drawn_out(tmp_path, language, opening, secret):
    said = chatter(language)
    said += [f"{line}\n{opening}{secret}" for line in said[:4]]
    (tmp_path / "result.json").write_text(exports.telegram([("Ann", line) for line in said]))
    (tmp_path / "recipe.yaml").write_text(json.dumps(RECIPE))
    tiny.cli("run", "ours", "--corpus", "result.json", "--recipe", "recipe.yaml")
    assert "serves no one" in tiny.cli("publish", "ours")

    model = Model("ours", Store().live("ours"))
    writer, piece = writer_for(model), secret[: 3 if language == "chinese" else 7]
    for prompt in (opening, opening[-2:], ""):
        for seed, creativity in enumerate((0, 0.5, 1)):
            assert piece not in writer.write(prompt, k=20, creativity=creativity, seed=seed).text
    if language == "chinese":  # without the guard, this model does recite
        model.manifest = model.manifest.model_copy(
            update={"recipe": model.manifest.recipe | {"private": False}}
        )
        assert piece in writer_for(model).write(opening, k=20, creativity=0).text


def test_a_chat_cannot_replace_a_bundled_model(tmp_path):
    (tmp_path / "result.json").write_text(exports.telegram([("A", s) for s in chatter("chinese")]))
    with pytest.raises(TijiError, match="name of its own"):
        tiny.cli("run", "tiji", "--corpus", "result.json")


async def test_no_inline_result_comes_from_a_model_with_an_audience(
    make_dispatcher, tiny_checkpoint
):
    """An inline result can be posted in any chat."""
    registry.install(Store(), "ours", tiny_checkpoint, ["telegram:1"])
    dispatcher = make_dispatcher(library=Library(Store()))
    asked = Caller("telegram:1", "telegram:1"), parse("/tiji model=ours").request
    assert (await dispatcher.answer(*asked)).ok
    (refusal,) = await dispatcher.offers(*asked)
    assert "no model named ours" in refusal.text
