"""What is particular to the terminal."""

import json
from pathlib import Path

from tests.support.processes import tiji


def test_replies_are_utf_8_in_any_locale():
    said = tiji("say", "/tiji 春天", "--json", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert json.loads(said.stdout)["lines"][0][0] == "春"


def test_the_locale_sets_the_language_and_a_card_is_a_file():
    said = tiji("say", "-", "--json", typed="/card\n/tiji 바나나\n/card\n", LC_ALL="ko_KR.UTF-8")
    refusal, poem, card = map(json.loads, said.stdout.splitlines())
    assert "예" in refusal["error"]
    assert card["lines"] == poem["lines"]
    assert Path(card["image"]).read_bytes().startswith(b"\xff\xd8")
