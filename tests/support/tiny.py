"""A corpus and a recipe small enough to train in a test."""

import random
import sys
from pathlib import Path

import yaml
from typer.testing import CliRunner

from generator import registry
from training.cli import app

BIN = Path(sys.executable).parent
WORDS = """
春风 秋月 青山 绿水 白云 明日 江南 塞北 杨柳 桃花 归舟 远客 孤城 落叶 长亭 古道 芳草 夕阳 清泉 幽竹
寒梅 细雨 高楼 小桥 飞鸟 游鱼 新茶 旧酒 东篱 西窗 晚钟 晓露
""".split()
ENDS = "来去生见在开深满静流香起到多空知"
RECIPE = {
    "model": {"embedding": 16, "hidden": 24, "layers": 1},
    "training": {"epochs": 3, "batch_tokens": 256, "learning_rate": 0.01, "evaluations": 3},
}


def poems(count, seed=0):
    chance = random.Random(seed)

    def line():
        return "".join(chance.sample(WORDS, 2)) + chance.choice(ENDS)

    return [
        f"{chance.choice(WORDS)}:{line()}，{line()}。{line()}，{line()}。" for _ in range(count)
    ]


def arguments(name, folder, *more):
    (folder / "poems.txt").write_text("\n".join(poems(200)), "utf-8")
    (folder / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    files = ["--corpus", str(folder / "poems.txt"), "--recipe", str(folder / "recipe.yaml")]
    return ["run", name, *files, *more]


def cli(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def train(name, folder, *more):
    return cli(*arguments(name, folder, *more))


def install(store, name, checkpoint):
    """Makes a copy of a finished checkpoint the next version of `name`."""
    return store.root / name / registry.install(store, name, checkpoint).version
