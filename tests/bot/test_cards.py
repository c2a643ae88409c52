import io

import numpy as np
import pytest
from PIL import Image

from bot import cards
from bot.cards import fonts, sheet
from generator import InputError, Poem


def poem(lines, label=""):
    hidden = tuple((number, 0) for number in range(len(lines)))
    about = {"form": "jueju", "model": "m", "seed": 0, "candidates": 1}
    return Poem(text="\n".join(lines), lines=tuple(lines), label=label, hidden=hidden, **about)


def pixels(card):
    return np.array(Image.open(io.BytesIO(cards.draw(card))), int)


def test_the_first_line_stands_at_the_right_with_its_head_in_vermilion():
    plain, changed = (pixels(poem([f"{c}日依山尽", "黄河入海流"], "五绝")) for c in "白红")
    rows, columns = np.nonzero(abs(plain - changed).max(axis=2) > 100)
    assert columns.min() > plain.shape[1] / 2
    assert rows.max() < plain.shape[0] / 3
    red, green, _ = np.minimum(plain, changed)[rows, columns].mean(axis=0)
    assert red > 2 * green


@pytest.mark.parametrize(("line", "label"), [("两个黄鹂鸣翠柳", "排律"), ("바: 바람이 분다", "")])
def test_the_longest_poem_is_within_telegrams_limits(line, label):
    height, width, _ = pixels(poem([line] * 32, label)).shape
    assert height + width <= 10_000


def test_every_script_is_drawn_without_the_systems_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda pattern: None)
    assert {fonts.face_for(character).path for character in "诗詩뷁あAǚ"} == {fonts.NOTO.path}
    assert sheet.length("’", 50) < sheet.length("n", 50)


def test_chinese_running_text_stands_in_columns_too():
    plain, changed = (pixels(poem([f"{c}风催促", "一夜相思觉", "与君同醉"])) for c in "春秋")
    _, columns = np.nonzero(abs(plain - changed).max(axis=2) > 100)
    assert columns.min() > plain.shape[1] / 2


def test_no_empty_box_is_drawn():
    assert (pixels(poem(["Ann 😀"])) == pixels(poem(["Ann "]))).all()
    with pytest.raises(InputError, match="“ش”"):
        cards.draw(poem(["Ann ش"]))
    with pytest.raises(InputError, match="font"):
        cards.draw(poem(["\U00032000日依山尽"] * 2, "五绝"))
