"""An operator's files, in each form that they come in."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import TijiError
from generator.chinese.script import traditional
from tests.support import exports, tiny
from training import own
from training.own import files

POEMS = [line.split(":") for line in tiny.poems(12)]
LINES = "\n".join(":".join(poem) for poem in POEMS)
RECORDS = [{"Title": title, "author": "佚名", "Content": text} for title, text in POEMS]
SONG = ["바람이 부는 언덕에 서서", "너의 이름을 불러 본다", "저녁 별이 하나 뜨면"]


def read(name, content, **more):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return own.read([Path(name)], **more)


def texts(corpus):
    return sorted(document.text for document in corpus.documents)


def table(delimiter, *above):
    file = io.StringIO()
    rows = [*above, RECORDS[0].keys(), [], *(record.values() for record in RECORDS)]
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


FORMS = {
    "bom.txt": LINES.encode("utf-8-sig"),
    "utf16.TXT": LINES.encode("utf-16"),
    "gbk.txt": LINES.replace(":", "：").encode("gbk"),
    "big5.txt": traditional(LINES).encode("big5"),
    "spaced.txt": "我的诗集\r\n\r\n" + LINES.replace("\n", " \r\n\r\n"),
    "ascii.txt": LINES.replace("，", ", ").replace("。", "."),
    "blocks.txt": "\n\n".join(f"{t}\n佚名\n{v.replace('。', '。\n').strip()}" for t, v in POEMS),
    "bare.txt": "\n\n".join(f"{t}\n{v.replace('。', '，').replace('，', '\n')}" for t, v in POEMS),
    "plain.csv": table(","),
    "titled.CSV": table(";", ["Poems"], []).encode("gbk"),
    "tabs.tsv": table("\t").encode("utf-16"),
    "list.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"data": [{"title": t, "paragraphs": [v]} for t, v in POEMS]}),
    "gap.json": json.dumps([{"title": "无题"}, *RECORDS]),
    "scraped.json": json.dumps(
        [
            {"title": t, "text": f"<p class='a'>{v.replace('。', '。<br>')}&nbsp;</p>"}
            for t, v in POEMS
        ]
    ),
    "marked.md": "\n\n".join(f"## {t}\n**{v.replace('。', '。\n').strip()}**" for t, v in POEMS),
    "lines.jsonl": "\n\n".join(map(json.dumps, reversed(RECORDS))),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_clean_files_documents(name):
    assert read(name, FORMS[name]).documents == read("clean.txt", LINES).documents


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("\n".join(SONG), "cp949", "korean"),
        ("春の夜に\n月のひかりを見てゐたり", "shift_jis", "japanese"),
    ],
)
def test_other_national_encodings(text, encoding, language):
    corpus = read("song.txt", text.encode(encoding))
    assert (texts(corpus), corpus.language) == ([text], language)


def test_a_few_accents_do_not_make_utf8_look_korean():
    stanza = 'The night is long, we\'re told,\nAnd "love" is never old. Saë Vîgî-Naçfâdâ'
    assert texts(read("a.txt", stanza))[0].endswith("Sae Vigi-Nacfada")


def test_timed_lyrics_and_subtitles():
    lrc = f"[ti:노래]\n[00:00.10]작사: 아무개\n[00:09.5]{SONG[2]}\n"
    lrc += f"[00:01.00]{SONG[0]}\n[00:05.00]<00:05.10>{SONG[1]}"
    srt = "".join(
        f"{n}\r\n00:00:0{n},000 --> 00:00:0{n}.900\r\n{{\\an8}}<i>{line}</i>\r\n\r\n"
        for n, line in enumerate(SONG, 1)
    )
    assert texts(read("a.lrc", lrc)) == texts(read("a.srt", srt)) == ["\n".join(SONG)]


def test_no_document_is_much_longer_than_a_poem():
    prose = "".join(text for _, text in POEMS) * 7
    documents = texts(read("a.txt", prose))
    assert (max(map(len, documents)) <= 1001, sum(map(len, documents))) == (True, len(prose))
    assert all(text.endswith("。") for text in documents)
    assert read("a.lrc", "[0:1]" * 999 + "봄" * 999).dropped["duplicate"] == 1


def test_a_folder_is_its_files_and_says_what_it_dropped(tmp_path):
    (folder := tmp_path / "诗" / "更多").mkdir(parents=True)
    (folder / "a.txt").write_text(LINES + "\nnote: only English", "utf-8")
    (folder.parent / "b.csv").write_text(table(","), "utf-8")
    (folder / "cover.jpg").write_bytes(b"\xff\xd8")
    facts = json.loads(tiny.cli("inspect", "--corpus", folder.parent, "--json"))
    assert facts["documents"] == 12
    assert facts["dropped"] == {"duplicate": 12, "file of another kind": 1, "no Chinese text": 1}


@pytest.mark.parametrize(("name", "export"), exports.WRITERS.items())
def test_a_chat_keeps_only_what_people_said(name, export):
    noisy = f"{SONG[0]} https://a.example/x ann@example.org @ann_1 010-1234-5678"
    said = [("Ann", noisy), ("Ann", "/tiji 바나나"), ("TijiBot", "바람이 분다")]
    corpus = read(name, export([*said, ("Bo", f"{SONG[1]}\n{SONG[2]}"), (None, "")]))
    assert texts(corpus) == sorted([SONG[0], f"{SONG[1]}\n{SONG[2]}"])
    assert corpus.private
    assert (corpus.dropped["command"], corpus.dropped["bot reply"]) == (1, 1)


def test_an_export_of_several_chats_asks_which():
    chats = [
        json.loads(exports.telegram([("Ann", line)])) | {"name": line[:2], "id": n}
        for n, line in enumerate(SONG)
    ]
    content = json.dumps({"chats": {"list": chats}})
    with pytest.raises(TijiError, match=r"--chat.*바람 \(0\)"):
        read("result.json", content)
    assert texts(read("result.json", content, chat="너의")) == [SONG[1]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "at least 10"),
        ("a.txt", "Мороз и солнце", "Cyrillic"),
        ("a.csv", "一,二\n春,秋", "Name one “text”"),
        ("a.csv", "text,content\n春,秋", "Both"),
        ("a.csv", "title,text\n春,白日依山尽,黄河入海流", "Row 2"),
        ("a.csv", "Date,AuthorID,Author,Content\n1,2,Ann,春", "as JSON"),
        ("a.json", '[{"words": "春"}]', "Name one “text”"),
        ("a.json", '[{"text": "春"},\n', "line 2"),
        ("a.json", "[" * 100_000, "JSON"),
        ("a.xlsx", "PK", "Save it as CSV"),
        ("a.lrc", "春", "time"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_names_the_cause(name, content, cause):
    with pytest.raises(TijiError, match=cause):
        read(name, content)


def test_the_minimum_and_the_limit_are_stated(monkeypatch):
    with pytest.raises(TijiError, match="at least 10"):
        read("a.txt", "\n".join(tiny.poems(9))).split()
    monkeypatch.setattr(own.corpus, "MAX_CHARACTERS", 100)
    with pytest.raises(TijiError, match="limit of 100 characters"):
        read("a.txt", LINES)
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(TijiError, match="MiB"):
        read("a.txt", LINES)


PARTS = [
    *'[]{}",;:\t\n \0春，。봄a',
    '"text"',
    "text",
    '"messages"',
    '"id"',
    "[0:1]",
    "0:0:1,0 -->",
]


@given(
    suffix=st.sampled_from(list(files.READERS)),
    content=st.binary() | st.lists(st.sampled_from(PARTS)).map("".join),
)
def test_any_file_is_read_or_refused_by_name(suffix, content):
    with suppress(TijiError):
        assert all(document.text.strip() for document in read(f"a{suffix}", content).documents)
