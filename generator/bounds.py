"""The limits on a request that every language shares."""

import secrets

from generator.errors import InputError

MAX_HEADS = 32
MAX_TOPIC = 100
MAX_PROMPT = 2000
BOUNDS = {
    "creativity": (0, 2),
    "seed": (0, 2**53 - 1),  # the largest whole number that JSON and Discord carry exactly
    "words": (1, 500),
    "k": (1, 3000),
}


def within(**values: float | None) -> None:
    for name, value in values.items():
        least, most = BOUNDS[name]
        if value is not None and not least <= value <= most:
            raise InputError(t"{name} must be from {least} to {most}.")


def at_most(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(t"That is {size} characters; the limit is {limit}.")


def few_heads(count: int) -> None:
    if count > MAX_HEADS:
        raise InputError(t"That is {count} heads; a poem holds at most {MAX_HEADS}.")


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed
