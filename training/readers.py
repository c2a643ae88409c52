"""Which reader a recipe calls for."""

from generator.text.languages import LANGUAGES
from training.chinese import ChineseReader
from training.pieces import Reader
from training.recipe import Recipe
from training.text import TextReader


def reader_for(recipe: Recipe) -> Reader:
    if recipe.language == "chinese":
        return ChineseReader(recipe.plain)
    return TextReader(LANGUAGES[recipe.language], recipe.tokenizer, recipe.training.window > 0)
