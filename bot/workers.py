"""Runs the writing off the event loop, behind a bounded queue."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.library import Library
from generator import TijiError


class BusyError(TijiError):
    pass


class Workers:
    def __init__(self, library: Library, threads: int | None, queue: int) -> None:
        self.library = library
        threads = threads or os.process_cpu_count() or 1
        self._pool = ThreadPoolExecutor(threads, "writer")
        self._room, self.in_hand = threads + queue, 0

    async def run[Result](self, job: Callable[[], Result]) -> Result:
        if self.in_hand >= self._room:
            raise BusyError
        self.in_hand += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self.in_hand -= 1
