"""Rebuilds the generator's table of tones and rhymes: `python -m training.readings`."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pypinyin import Style, pinyin
from pypinyin.contrib.tone_convert import to_finals, to_normal

from generator.chinese import rules
from generator.chinese.readings import TABLE, Reading, Row, tones_of
from generator.chinese.rules import LEVEL, OBLIQUE
from generator.chinese.script import HAN_RUN, IN_BOTH_SCRIPTS, is_han, simplified
from training.corpora import tang_song
from training.corpora.document import Split
from training.corpora.sources import fetch

type Readings = dict[str, list[Reading]]

ENOUGH_USES = 8
LEAST_SHARE = 0.2
COMMON = 2500  # homophones are chosen among this many of the commonest characters

# 平水韵 groups (level, rising, departing, entering; - for none), and the 廣韻 rhymes in each.
GUANGYUN = """
东董送屋:東 冬肿宋沃:冬鍾 江讲绛觉:江 支纸寘-:支脂之 微尾未-:微 鱼语御-:魚 虞麌遇-:虞模 齐荠霁-:齊祭
--泰-:泰 佳蟹卦-:佳皆夬 灰贿队-:灰咍廢 真轸震质:真臻 文吻问物:文殷 元阮愿月:元魂痕 寒旱翰曷:寒
删潸谏黠:刪山 先铣霰屑:先仙 萧筱啸-:蕭宵 肴巧效-:肴 豪皓号-:豪 歌哿个-:歌 麻马祃-:麻 阳养漾药:陽唐
庚梗敬陌:庚耕清 青迥径锡:青 蒸迥径职:蒸登 尤有宥-:尤侯幽 侵寝沁缉:侵 覃感勘合:覃談 盐琰艳叶:鹽添嚴
咸豏陷洽:咸銜凡
"""
XINYUN = """
麻:a,ia,ua 波:o,e,uo 皆:ie,ve 开:ai,uai 微:ei,uei 豪:ao,iao 尤:ou,iou 寒:an,ian,uan,van
文:en,in,uen,vn 唐:ang,iang,uang 庚:eng,ing,ong,iong,ueng 齐:i,er,v 姑:u
"""
FINALS = {final: entry[0] for entry in XINYUN.split() for final in entry[2:].split(",")}


def _json(pattern: str) -> dict[str, dict[str, Iterable[str]]]:
    return dict(json.loads(fetch(pattern)[0].read_bytes()))


def _traditional_table() -> Iterator[tuple[str, Reading]]:
    book = json.loads(fetch("rbnyng/*")[0].read_bytes())
    for tone, sections in ((LEVEL, book["ping"]), (OBLIQUE, book["ze"])):
        for groups in sections.values():
            for name, (members,) in groups.items():
                for character in members.partition("本作品")[0]:
                    yield character, Reading(tone, simplified(name[-1]))


def _simplified_table() -> Iterator[tuple[str, Reading]]:
    for section, groups in _json("charlesix59/*/Pingshui*").items():
        for name, members in groups.items():
            for character in members:
                yield character, Reading(LEVEL if "平" in section else OBLIQUE, name[-1])


def _guangyun() -> Iterator[tuple[str, Reading]]:
    groups = {rhyme: entry[:4] for entry in GUANGYUN.split() for rhyme in entry[5:]}
    for entry in csv.DictReader(fetch("nk2028/*")[0].read_text("utf-8").splitlines()):
        if place := entry["音韻地位"]:
            tone = "平上去入".index(place[-1])
            if (group := groups[place[-2]][tone]) != "-":
                yield entry["字頭"], Reading(OBLIQUE if tone else LEVEL, group)


def _spellings(character: str) -> set[str]:
    """How simplified text may write a character."""
    return {simplified(character), *IN_BOTH_SCRIPTS & {character}, *"着" * (character == "著")}


def _gathered(entries: Iterable[tuple[str, Reading]]) -> Readings:
    table: Readings = defaultdict(list)
    for character, reading in entries:
        if len(character) == 1 and is_han(character):
            for spelling in _spellings(character):
                table[spelling] += [reading] * (reading not in table[spelling])
    return dict(table)


def _usage(poems: list[list[str]], listed: Readings) -> dict[str, Counter[str]]:
    """How often each character stood in a level or oblique slot, and rhymed in each group."""
    tones = {character: tones_of(tuple(readings)) for character, readings in listed.items()}
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    for lines in poems:
        width = len(lines[0])
        for plan in rules.plans(len(lines)):
            slots = [
                (line[at], rules.patterns(kind, width)[0][at])
                for line, kind in zip(lines, plan, strict=True)
                for at in (*range(1, width - 1, 2), width - 1)
            ]
            if sum(tone not in tones.get(character, tone) for character, tone in slots) <= 1:
                for character, tone in slots:
                    usage[character][tone] += 1
                _count_rhymes([line[-1] for line in lines[1::2]], listed, usage)
                break
    return usage


def _count_rhymes(ends: list[str], listed: Readings, usage: dict[str, Counter[str]]) -> None:
    for end in ends:
        others = [{r.group for r in listed.get(e, ()) if r.tone == LEVEL} for e in ends if e != end]
        if others and len(shared := set.intersection(*others)) == 1:
            usage[end].update(shared)


def _overlooked(reading: Reading, listed: list[Reading], usage: Counter[str]) -> bool:
    """Whether poets often used a reading that the best table lacks, as it lacks the level 先."""
    if reading in listed:
        return False
    if reading.tone == LEVEL and usage[reading.group] >= ENOUGH_USES:
        return usage[reading.group] >= LEAST_SHARE * (usage.total() - usage[LEVEL] - usage[OBLIQUE])
    often = max(ENOUGH_USES, LEAST_SHARE * (usage[LEVEL] + usage[OBLIQUE]))
    return usage[reading.tone] >= often and reading.tone not in tones_of(tuple(listed))


def _usual(listed: list[Reading], usage: Counter[str]) -> list[Reading]:
    uses = usage[LEVEL] + usage[OBLIQUE]
    rhymes = usage.total() - uses
    if uses >= ENOUGH_USES:
        listed = [reading for reading in listed if usage[reading.tone] >= LEAST_SHARE * uses]
    if rhymes >= ENOUGH_USES:
        listed = [r for r in listed if r.tone != LEVEL or usage[r.group] >= LEAST_SHARE * rhymes]
    return listed


def _syllables(character: str) -> list[str]:
    found = pinyin(character, Style.TONE3, heteronym=True, errors="ignore")
    return [syllable for syllable in found[0] if syllable[-1] in "1234"] if found else []


def _mandarin(character: str) -> list[Reading]:
    readings = []
    for syllable in _syllables(character):
        apical = re.fullmatch(r"(?:[zcs]h?|r)i\d", syllable)
        if group := "支" if apical else FINALS.get(to_finals(syllable)):
            readings.append(Reading(LEVEL if syllable[-1] in "12" else OBLIQUE, group))
    return list(dict.fromkeys(readings))


def _usual_mandarin(
    listed: list[Reading], current: list[Reading], classical: list[Reading]
) -> list[Reading]:
    """The readings in use today; among several, those with the tone that it has in verse."""
    usual = [reading for reading in listed if reading in current] or listed[:1]
    return [r for r in usual if r.tone in tones_of(tuple(classical))] or usual


def rows() -> Iterator[tuple[str, Row]]:
    # Later tables win: simplifying added false readings, and 廣韻 has many rare ones.
    tables = [_gathered(table()) for table in (_guangyun, _simplified_table, _traditional_table)]
    listed = tables[0] | tables[1] | tables[2]
    documents = [d for d in tang_song.load() if d.group == "main" and d.split == Split.TRAIN]
    usage = _usage([HAN_RUN.findall(document.text) for document in documents], listed)
    for character, uses in usage.items():
        for reading in (r for table in tables[::-1] for r in table.get(character, ())):
            if _overlooked(reading, listed[character], uses):
                listed[character].append(reading)
    current = _gathered(
        (character, Reading(LEVEL if tone == "平" else OBLIQUE, name[-1]))
        for name, tones in _json("charlesix59/*/Xinyun*").items()
        for tone, members in tones.items()
        for character in members
    )
    homophones: dict[str, str] = {}
    for character in sorted(usage, key=lambda c: (-usage[c].total(), c))[:COMMON]:
        for syllable in _syllables(character)[:1]:
            homophones.setdefault(syllable, character)
            homophones.setdefault(to_normal(syllable), character)
    for character in sorted({*listed, *map(chr, range(0x4E00, 0xA000))}):
        classical, modern = listed.get(character, []), _mandarin(character)
        if character in _spellings(character) and (classical or modern):
            usual = _usual(classical, usage[character])
            today = _usual_mandarin(modern, current.get(character, []), usual)
            sound = next(iter(_syllables(character)), "")
            like = homophones.get(sound) or homophones.get(to_normal(sound), "")
            spelt = ("".join(map("".join, part)) for part in (classical, usual, modern, today))
            yield character, Row._make([*spelt, like])


if __name__ == "__main__":
    TABLE.write_text("".join("\t".join((key, *row)) + "\n" for key, row in rows()), "utf-8")
