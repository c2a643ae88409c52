"""Tokens and their ids."""

from collections.abc import Iterable

PAD, UNKNOWN, END = range(3)
SPECIALS = ("<pad>", "<unk>", "<end>")


class Vocabulary:
    """The special tokens, then the text's own. Ids never change as a vocabulary grows."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self.tokens = tuple(dict.fromkeys((*SPECIALS, *tokens)))
        self.ids = {token: index for index, token in enumerate(self.tokens)}

    def __len__(self) -> int:
        return len(self.tokens)

    def __contains__(self, token: str) -> bool:
        return token in self.ids

    def encode(self, tokens: Iterable[str]) -> list[int]:
        return [self.ids.get(token, UNKNOWN) for token in tokens]
