import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import InputError, check
from generator.chinese import taste, words
from generator.chinese.readings import PINGSHUI, XINYUN
from generator.chinese.script import is_han, simplified
from generator.chinese.traditional import traditional_verse

HAN = st.characters(min_codepoint=0x4E00, max_codepoint=0x9FA5)


def column(poem, at):
    return "".join(line[at] for line in poem.lines)


@pytest.mark.parametrize("length", [5, 7])
@pytest.mark.parametrize(
    ("phrase", "lines", "form"),
    [
        ("月", 4, "jueju"),
        ("我为秋香", 4, "jueju"),
        ("祝你天天开心", 8, "lushi"),
        ("愿你走出半生归来仍少年", 12, "pailu"),
        ("哈" * 32, 32, "pailu"),
    ],
)
def test_heads_open_the_lines_of_a_regulated_poem(poet, phrase, lines, form, length):
    poem = poet.acrostic(phrase, length=length, seed=1)
    assert column(poem, 0).startswith(phrase)
    assert [len(line) for line in poem.lines] == [length] * lines
    assert poem.form == check(str(poem)).form == form


@given(
    heads=st.text(HAN, min_size=1, max_size=4),
    hide=st.sampled_from(["head", "tail", "middle", "stair"]),
    creativity=st.sampled_from([0, 0.05, 1, 2]),
    seed=st.integers(0, 1000),
)
def test_any_characters_hide_anywhere_under_a_true_label(poet, heads, hide, creativity, seed):
    poem = poet.acrostic(heads, hide=hide, creativity=creativity, seed=seed)
    width = len(poem.lines[0])
    columns = {"head": [0] * 4, "tail": [-1] * 4, "middle": [width // 2] * 4, "stair": range(4)}
    assert "".join(line[at] for line, at in zip(poem.lines, columns[hide], strict=True)).startswith(
        heads
    )
    assert is_han("".join(poem.lines))
    assert poem.form == "jueju" or (hide != "head" and poem.obstacle in heads and poem.obstacle)


@pytest.mark.parametrize(
    ("typed", "heads"),
    [
        ("我，爱 你！😀❤️ℹ️", "我爱你"),
        ("爱你520", "爱你五二零"),
        ("５２①", "五二一"),
        ("⼈⼭", "人山"),
        ("𠮷鑫玥啡", "𠮷鑫玥啡"),
    ],
)
def test_heads_are_read_as_people_type_them(poet, typed, heads):
    poem = poet.acrostic(typed, length=5, seed=0)
    assert column(poem, 0).startswith(heads)
    assert len(poem.hidden) == len(heads)


@pytest.mark.parametrize(
    ("phrase", "options", "cause"),
    [
        ("！？😀", {}, "no Chinese"),
        ("我love你", {}, "Latin"),
        ("我の", {}, "Hiragana"),
        ("好" * 33, {}, "33 heads"),
        ("我为秋香", {"length": 6}, "length"),
        ("我为秋香", {"lines": 2}, "need 4 lines"),
        ("我为秋香", {"lines": 5}, "even"),
        ("我为秋香", {"creativity": float("nan")}, "creativity"),
        ("一二三四五六", {"hide": "stair", "length": 5}, "at most 5"),
        ("我为秋香", {"start": "床前明月光"}, "床"),
        ("我为秋香", {"topic": "quantum"}, "topic"),
    ],
)
def test_bad_input_is_refused_by_cause(poet, phrase, options, cause):
    with pytest.raises(InputError, match=cause):
        poet.acrostic(phrase, **options)


def test_a_seed_fixes_the_poem_and_is_reported(poet):
    first = poet.acrostic("我为秋香")
    assert poet.acrostic("我为秋香", seed=first.seed) == first
    assert poet.acrostic("我为秋香", seed=1).lines != poet.acrostic("我为秋香", seed=2).lines


def test_no_creativity_is_the_same_for_every_seed(poet):
    assert len({poet.acrostic("新年快乐", creativity=0, seed=seed).lines for seed in range(3)}) == 1


def test_another_take_shares_no_word_with_the_last(poet):
    first = poet.acrostic("我为秋香", creativity=0)
    second = poet.acrostic("我为秋香", creativity=0, unlike=first.lines)
    pairs = [
        {line[n : n + 2] for line in p.lines for n in range(len(line) - 1)} for p in (first, second)
    ]
    assert not pairs[0] & pairs[1]


def test_with_nothing_given_it_writes_an_epigraph(poet):
    poem = poet.poem(seed=0)
    assert (poem.form, len(poem.lines)) == ("epigraph", 2)
    assert len(poet.poem(topic="生日", seed=0).lines) == 4


@pytest.mark.parametrize(
    "start", ["床前明月光", "春眠不觉晓", "清明时节雨纷纷，路上行人欲断魂", "小楼"]
)
def test_start_is_continued_in_its_metre(poet, start):
    poem = poet.poem(start=start, seed=0)
    assert str(poem).replace("\n", "").startswith(start)
    assert poem.form == "jueju"


def test_an_unregulated_start_keeps_its_rhyme_and_is_labelled(poet):
    poem = poet.poem(start="疑是地上霜", seed=0)
    assert (poem.form, poem.obstacle, poem.label) == ("gushi", "上", "五言古体")
    assert all("阳" in PINGSHUI.level_groups(line[-1]) for line in poem.lines[1::2])


def test_the_other_length_is_tried_unless_one_was_chosen(poet):
    assert poet.acrostic("春风得意", hide="middle", length=7, seed=0).form == "gushi"
    free = poet.acrostic("春风得意", hide="middle", seed=0)
    assert (free.form, column(free, 2)) == ("jueju", "春风得意")


def test_modern_rhymes_follow_mandarin(poet):
    poem = poet.acrostic("我为秋香", rhyme="xinyun", seed=0)
    assert "新韵" in poem.label
    assert set(XINYUN.level_groups(poem.lines[1][-1])) & set(XINYUN.level_groups(poem.lines[3][-1]))


def test_traditional_heads_get_a_traditional_poem_and_stay_as_typed(poet):
    poem = poet.acrostic("爲愛髮裏", seed=0)
    assert column(poem, 0) == "爲愛髮裏"
    body = "".join(line[1:] for line in poem.lines)
    assert simplified(body) != body
    plain = poet.acrostic("爲愛髮裏", script="simplified", seed=0)
    assert "".join(line[1:] for line in plain.lines) == simplified(body)


@pytest.mark.parametrize(
    "line",
    "斗酒十千恣歡謔 朝如青絲白髮生 蠟炬成灰淚始乾 萬里長征人未還 日照香爐生紫煙".split(),
)
def test_traditional_verse_takes_the_classical_form_of_a_character(line):
    assert traditional_verse(simplified(line)) == line


@pytest.mark.parametrize("phrase", ["生离别苦", "白骨黄沙", "老李你好", "黄九断长"])
def test_a_poem_adds_no_ill_omen_repeat_or_quotation(poet, phrase):
    manners = words.manners()
    for seed in range(3):
        poem = poet.acrostic(phrase, seed=seed, creativity=1.3)
        assert not {c for line in poem.lines for c in line[1:]} & set(manners.forbidden)
        assert not any(word in str(poem) for word in manners.forbidden_words)
        assert not any(line in poet.model.seen for line in poem.lines)
        undoubled = [c for line in poem.lines for n, c in enumerate(line) if c != line[n - 1 : n]]
        assert len(undoubled) == len(set(undoubled))


def test_a_famous_line_is_not_recited(poet):
    assert "白日依山尽" in poet.model.seen
    assert poet.poem(start="白日依山", length=5, creativity=0).lines[0] != "白日依山尽"


def test_stock_phrases_are_rationed_and_only_usual_characters_are_doubled(poet, monkeypatch):
    manners = words.manners()

    def pairs(rationed):
        monkeypatch.setattr(taste, "RATIONED", rationed)
        lines = [line for n in range(12) for line in poet.poem(topic="采莲", seed=n).lines]
        return {line[at : at + 2] for line in lines for at in range(len(line) - 1)}

    free, rationed = pairs(0), pairs(1)
    assert free & set(manners.stock)
    assert not rationed & set(manners.stock)
    assert {pair[0] for pair in free | rationed if pair[0] == pair[1]} <= set(manners.doubled)
