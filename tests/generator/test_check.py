import pytest

from generator import InputError, check
from generator.chinese.readings import PINGSHUI

LUSHI = """
客路青山外，行舟绿水前。潮平两岸阔，风正一帆悬。
海日生残夜，江春入旧年。乡书何处达，归雁洛阳边。
"""


@pytest.mark.parametrize(
    ("poem", "form", "group"),
    [
        ("白日依山尽，黄河入海流。欲穷千里目，更上一层楼。", "jueju", "尤"),
        ("白日依山盡黃河入海流欲窮千里目更上一層樓", "jueju", "尤"),
        ("清明时节雨纷纷 路上行人欲断魂 借问酒家何处有 牧童遥指杏花村", "jueju", "元"),
        ("移舟泊烟渚\n日暮客愁新\n野旷天低树\n江清月近人", "jueju", "真"),
        ("向晚意不适，驱车登古原。夕阳无限好，只是近黄昏。", "jueju", "元"),
        (LUSHI, "lushi", "先"),
    ],
)
def test_the_classics_pass(poem, form, group):
    report = check(poem)
    assert (report.form, report.group, report.faults) == (form, group, ())


@pytest.mark.parametrize(
    ("poem", "fault"),
    [
        ("白日依山尽，大河入海流。欲穷千里目，更上一层楼。", ("孤平", 1)),
        ("白日依山尽，黄河入海流。欲穷千里目，更上高层楼。", ("三平尾", 3)),
        ("白日依山尽，黄河入海流。欲穷千里目，更上一层台。", ("出韵", 3)),
        ("白日依山尽，黄河入海流。欲穷千里目，更上一层流。", ("重韵", 3)),
        ("白日依山尽，黄河入海流。欲穷千里目，更上一层鑫。", ("unproven", 3)),
        ("白日依山尽，黄河入海流。欲穷千里目，更上一楼。", ("shape", 3)),
        ("向晚意未适，驱车上古原。夕阳无限好，只是近黄昏。", ("tone", 0)),
        ("渭城朝雨浥轻尘，客舍青青柳色新。劝君更尽一杯酒，西出阳关无故人。", ("失粘", 2)),
        ("白日依山尽，大海入江流。绿水穷千里，登高又一楼。", ("失对", 1)),
    ],
)
def test_each_fault_is_named_with_its_line(poem, fault):
    report = check(poem)
    assert [(found.rule, found.line) for found in report.faults] == [fault]
    assert report.form == "gushi"


def test_the_two_books_differ_on_entering_tones():
    poem = "白日依山尽，黄河入海流。欲穷千里国，更上一层楼。"
    assert check(poem).form == "jueju"
    assert check(poem, rhyme="xinyun").form == "gushi"


def test_middle_couplets_that_share_a_character_are_pointed_out():
    assert check(LUSHI.replace("风正", "潮正")).unparallel == [2]


@pytest.mark.parametrize(("characters", "tone"), [("花仙啼溪先峰床", "P"), ("白国竹讲港暗", "Z")])
def test_the_table_mends_its_sources(characters, tone):
    assert all({r.tone for r in PINGSHUI.usual(character)} == {tone} for character in characters)


@pytest.mark.parametrize("poem", ["", "白日依山尽", "白日依山尽，" * 201])
def test_too_little_or_too_much_is_refused(poem):
    with pytest.raises(InputError):
        check(poem)
