"""Waits for what another task or process does."""

import asyncio
import inspect


async def until(look, seconds=90):
    """The first true value of `look()`, which may be a coroutine."""
    async with asyncio.timeout(seconds):
        while True:
            found = look()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.05)
