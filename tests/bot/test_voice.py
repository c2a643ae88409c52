import ast
import re
from pathlib import Path

import pytest

from bot.voice import catalogue

ROOT = Path(__file__).parents[2]
MESSAGES = {
    "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    for package in ("bot", "generator")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.TemplateStr)
}


@pytest.mark.parametrize(("name", "letters"), [("zh", "[一-鿿]"), ("ko", "[가-힣]")])
def test_every_message_is_translated_with_all_its_values(name, letters):
    assert catalogue(name).keys() == MESSAGES
    for english, wording in catalogue(name).items():
        values = [f"<{number}>" for number in range(english.count("{}"))]
        assert all(value in wording.format(*values) for value in values), english
        assert re.search(letters, wording), english
