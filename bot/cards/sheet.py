"""Paper, ink and a seal."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from bot.cards import fonts
from bot.cards.hills import hills

type Colour = tuple[int, int, int]

PAPER = (244, 236, 218)
INK = (38, 34, 32)
FAINT = (104, 92, 80)
VERMILION = (192, 52, 36)
RULE = (205, 140, 118)
WASH = (84, 116, 116)
TILE = 512
TALLEST_HILLS = 560


@cache
def _paper() -> Image.Image:
    """A seamless tile: soft clouds, with fibres lying across them."""
    random = np.random.default_rng(0)
    down, across = np.fft.fftfreq(TILE)[:, None], np.fft.rfftfreq(TILE)
    shade = np.zeros((TILE, TILE))
    for tall, wide, strength in ((60, 60, 0.9), (3, 22, 0.8), (16, 3, 0.5), (1.5, 1.5, 1.1)):
        blur = np.exp(-((down * tall) ** 2) - (across * wide) ** 2)
        noise = np.fft.irfft2(np.fft.rfft2(random.normal(size=(TILE, TILE))) * blur)
        shade += noise / noise.std() * strength
    return Image.fromarray((PAPER + shade[..., None] * (1, 1.1, 1.4)).clip(0, 255).astype(np.uint8))


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height))
        for left in range(0, width, TILE):
            for top in range(0, height, TILE):
                self.image.paste(_paper(), (left, top))
        self.pen = ImageDraw.Draw(self.image)

    def frame(self, left: int, top: int, right: int, bottom: int, seed: int) -> None:
        """A thick line round a thin one, as a woodblock page has, and hills along its foot."""
        tall = min((bottom - top) // 2, TALLEST_HILLS)
        self.image.paste(WASH, (left, bottom - tall), hills(right - left, tall, seed))
        self.pen.rectangle((left - 12, top - 12, right + 12, bottom + 12), outline=RULE, width=5)
        self.pen.rectangle((left, top, right, bottom), outline=RULE, width=2)

    def centred(self, character: str, x: float, y: float, size: int, colour: Colour) -> None:
        for text, font in fonts.runs(character, size):
            self.pen.text((x, y + 0.37 * size), text, colour, font, anchor="ms")

    def write(self, text: str, x: float, baseline: float, size: int, colour: Colour) -> float:
        """Gives the x at which the text ends."""
        for run, font in fonts.runs(text, size):
            self.pen.text((x, baseline), run, colour, font, anchor="ls")
            x += font.getlength(run)
        return x

    def seal(self, x: float, top: float, width: int) -> None:
        """题记, cut into the stone so that the paper shows through. Twice as tall as wide."""
        scale, random = 3, np.random.default_rng(0)
        side = width * scale
        stone = Image.new("L", (side, int(side * 1.85)))
        knife = ImageDraw.Draw(stone)
        knife.rounded_rectangle((0, 0, side - 1, stone.height - 1), side // 7, fill=238)
        for character, baseline in zip("題記", (0.83, 1.62), strict=True):
            for text, font in fonts.runs(character, int(side * 0.8)):
                knife.text(
                    (side / 2, baseline * side), text, 0, font, "ms", stroke_width=side // 70
                )
        stamp = np.array(stone.reduce(scale))
        wear = 1 - 0.5 * random.random(stamp.shape) ** 8
        mask = Image.fromarray((stamp * wear).astype(np.uint8))
        self.image.paste(VERMILION, (int(x - width / 2), int(top)), mask)


def length(text: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in fonts.runs(text, size))
