"""Chooses a font for each character, since Pillow would draw a box for any that one lacks."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import noto_cjk_sans_otc
from fontTools.ttLib import TTFont
from PIL import ImageFont

from generator.scripts import script_of

FOLDERS = (
    "/usr/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
)
KAI, MYEONGJO = "LXGWWenKai-Regular.ttf", "NanumMyeongjo*.ttf"


class Face(NamedTuple):
    path: Path
    index_in_file: int = 0


NOTO = Face(Path(noto_cjk_sans_otc.FONT_PATH), 2)  # the Simplified Chinese forms
NOTO_KOREAN = NOTO._replace(index_in_file=1)  # in which an apostrophe is narrow


@cache
def installed(pattern: str) -> Face | None:
    found = (path for folder in FOLDERS for path in Path(folder).expanduser().rglob(pattern))
    paths = sorted((path for path in found if "Bold" not in path.name), key=lambda p: len(p.name))
    return Face(paths[0]) if paths else None


@cache
def _covered(face: Face) -> frozenset[int]:
    with TTFont(face.path, fontNumber=face.index_in_file, lazy=True) as font:
        return frozenset(font.getBestCmap() or ())


def face_for(character: str) -> Face | None:
    """The Kai face has only a fifth of Hangul, and its Latin letters have no serifs."""
    if character.isascii() or character in "‘’“”" or script_of(character) == "Hangul":
        faces = installed(MYEONGJO), NOTO_KOREAN
    else:
        faces = installed(KAI), NOTO
    return next((face for face in faces if face and ord(character) in _covered(face)), None)


@lru_cache(32)
def sized(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        face.path, size, face.index_in_file, layout_engine=ImageFont.Layout.BASIC
    )


def runs(text: str, size: int) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """Stretches of the text that one font can draw. What none can, such as emoji, is left out."""
    for face, characters in groupby(text, face_for):
        if face:
            yield "".join(characters), sized(face, size)
