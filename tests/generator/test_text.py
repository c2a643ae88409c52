"""Korean, English and pinyin, with the bundled models."""

import math
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import Avoid, InputError
from generator.text.speller import without
from generator.text.tokens import fingerprint, tokenize


@pytest.fixture
def lyrics(library):
    return library.writer("lyrics")


@given(text=st.text(), tokenizer=st.sampled_from(["character", "word"]))
def test_tokens_round_trip(text, tokenizer):
    assert "".join(tokenize(text, tokenizer)) == text


@settings(max_examples=12)
@given(
    name=st.sampled_from(["lyrics", "pinyin", "shakespeare", "shakespeare-words", "tiji"]),
    prompt=st.text("저봄a Z😀?山\n", min_size=1, max_size=8).filter(str.strip),
)
def test_any_prompt_opens_its_reply(library, name, prompt):
    text = library.writer(name).write(prompt, k=12, seed=0).text
    assert text.startswith(prompt.strip())
    assert len(text) >= len(prompt.strip()) + 11


@pytest.mark.parametrize("words", [1, 2, 7, 20])
def test_words_is_exact_and_every_word_is_real(lyrics, words):
    added = lyrics.write("저", words=words, seed=words).text.split()[1:]
    assert len(added) == words
    assert set(added) <= lyrics.model.lexicon.words.keys()


def test_greedy_lyrics_neither_loop_nor_quote(lyrics):
    poem = lyrics.write("그댄", words=200, creativity=0)
    words = poem.text.split()
    assert len(set(pairwise(words))) == len(words) - 1
    assert not any(fingerprint(line.split()) in lyrics.model.seen for line in poem.lines)


def test_a_topic_brings_its_words(lyrics):
    assert sum("바다" in lyrics.write(topic="바다", words=9, seed=n).text for n in range(4)) >= 3


def test_a_head_is_softened_or_stands_alone(lyrics):
    lines = lyrics.acrostic("바륙뷁", seed=0).lines
    assert (lines[0][0], lines[1][0], lines[2][:2]) == ("바", "육", "뷁!")


@pytest.mark.parametrize(("name", "phrase"), [("lyrics", "병신개"), ("shakespeare", "Fwk")])
def test_an_acrostic_adds_no_insult(library, name, phrase):
    writer = library.writer(name)
    words = re.findall(r"\w+", " ".join(writer.acrostic(phrase, seed=0).lines))
    for rule in ("never", "unkind"):
        assert without(words, writer.model.language, rule) == words


def test_an_avoided_word_is_not_written(lyrics):
    word = lyrics.write("저", words=9, seed=0).text.split()[3]
    assert word not in lyrics.write("저", words=9, seed=0, avoid=Avoid([word])).text


@pytest.mark.parametrize("typed", ["Nǚ HǍO", "nv3 hao3", "nü hao", "nu:3 hao"])
def test_pinyin_is_read_however_it_is_typed(library, typed):
    pinyin = library.writer("pinyin")
    assert pinyin.likeliest(typed) == pinyin.likeliest("nv hao")
    assert math.isclose(sum(chance for _, chance in pinyin.likeliest(typed, 99)), 1, rel_tol=1e-4)


@pytest.mark.parametrize("name", ["shakespeare", "shakespeare-words"])
def test_a_speech_ends_with_its_sentence(library, name):
    assert library.writer(name).write("ROMEO:", seed=1).text[-1] in ".!?"


@pytest.mark.parametrize(
    ("name", "phrase", "cause"),
    [("lyrics", "바a", "Latin"), ("lyrics", "ㅋㅋ", "jamo"), ("shakespeare", "R2D2", "Digit")],
)
def test_a_wrong_head_is_named(library, name, phrase, cause):
    with pytest.raises(InputError, match=cause):
        library.writer(name).acrostic(phrase)
