"""A Bloom filter of training text, so that the bot can tell when it would be quoting."""

import hashlib
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy

BYTES_AN_ENTRY = 1  # with five probes, 2% of new lines are taken for old ones
PROBES = 5
# A model of people's messages writes no short run that few of them hold, and no long run at all.
PRIVATE_CHARACTERS = (3, 5)
PRIVATE_WORDS = (2, 4)


def _probes(text: str) -> range:
    """A text's bits, before they are wrapped to a table's size."""
    digest = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")
    stride, first = divmod(digest, 2**32)
    return range(first, first + PROBES * stride + (not stride), stride or 1)


@dataclass(frozen=True)
class Seen:
    """Never misses a text it holds. A fine-tuned model has its base's filters too."""

    filters: tuple[bytes, ...] = ()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        tables = safetensors.numpy.load(content)
        return cls(tuple(tables[str(n)].tobytes() for n in range(len(tables))))

    def to_bytes(self) -> bytes:
        tables = {str(n): np.frombuffer(table, np.uint8) for n, table in enumerate(self.filters)}
        return safetensors.numpy.save(tables)

    def plus(self, texts: set[str]) -> Self:
        table = bytearray(max(2**16, len(texts) * BYTES_AN_ENTRY))
        for text in texts:
            for bit in _probes(text):
                table[(bit >> 3) % len(table)] |= 1 << (bit & 7)
        return type(self)((*self.filters, bytes(table)))

    def __contains__(self, text: str) -> bool:
        probes = _probes(text)
        for table in self.filters:
            for bit in probes:
                if not table[(bit >> 3) % len(table)] >> (bit & 7) & 1:
                    break
            else:
                return True
        return False
