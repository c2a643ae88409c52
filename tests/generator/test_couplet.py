import pytest

from generator import InputError
from generator.chinese.readings import PINGSHUI


@pytest.mark.parametrize(
    "upper",
    [
        "海阔",
        "春回大地",
        "白日依山尽",
        "两个黄鹂鸣翠柳",
        "风声雨声读书声，声声入耳",
        "一元复始千山草木绿",
    ],
)
def test_the_lower_line_answers_the_upper(poet, upper):
    first, lower = poet.couplet(upper, seed=0).lines
    assert first == upper
    assert [len(c) for c in lower.split("，")] == [len(c) for c in upper.split("，")]
    assert "P" in PINGSHUI.tones(lower[-1])
    assert not set(upper) & set(lower) - {"，"}
    assert [upper.index(c) for c in upper] == [lower.index(c) for c in lower]
    for above, below in zip(upper.split("，"), lower.split("，"), strict=True):
        for a, b in zip(above[1::2] + above[-1], below[1::2] + below[-1], strict=True):
            assert set(PINGSHUI.tones(a) + PINGSHUI.tones(b)) == {"P", "Z"}
        assert len(below) < 3 or {PINGSHUI.tones(c) for c in below[-3:]} not in ({"P"}, {"Z"})


def test_a_level_ending_is_given_its_upper_line(poet):
    poem = poet.couplet("江入大荒流", seed=0)
    assert (poem.lines[1], poem.answer) == ("江入大荒流", 0)
    assert "Z" in PINGSHUI.tones(poem.lines[0][-1])


@pytest.mark.parametrize(("line", "cause"), [("", "one line"), ("山" * 65, "limit is 64")])
def test_bad_lines_are_refused(poet, line, cause):
    with pytest.raises(InputError, match=cause):
        poet.couplet(line)
