"""Far hills in a pale wash, as letter paper has printed under the writing."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COARSE = 2  # the wash is soft, so it is worked out at half size
# From the farthest to the nearest: the ridge's mean height, its swing, and the ink's strength.
RIDGES = ((0.66, 0.15, 0.13), (0.42, 0.13, 0.18), (0.19, 0.09, 0.24))


def hills(width: int, height: int, seed: int) -> Image.Image:
    """A mask. Each ridge is darkest at its crest, and fades below into mist."""
    random, across = np.random.default_rng(seed), width // COARSE
    above_ground = np.linspace(1, 0, height // COARSE)[:, None]
    rise = np.linspace(1.1, 0.62, across)  # they stand tallest at the left
    wash = np.zeros((len(above_ground), across))
    for level, swing, strength in RIDGES:
        depth = (level + swing * _ridge(across, width / height, random)) * rise - above_ground
        inside = (depth * len(above_ground) / 1.5).clip(0, 1)
        wash += inside * (strength * np.exp(-7 * depth.clip(0)) - wash)
    return Image.fromarray((255 * wash).astype(np.uint8)).resize((width, height))


def _ridge(points: int, span: float, random: np.random.Generator) -> NDArray[np.float64]:
    """From -1 to 1: peaks about a unit apart in `span`, with finer crags on them."""
    waves = np.arange(points // 2 + 1) / span
    sizes = waves.clip(0.7) ** -1.9 * (waves > 0.3)
    line = np.fft.irfft(sizes * np.exp(2j * np.pi * random.random(len(waves))), points)
    return line / float(abs(line).max())
