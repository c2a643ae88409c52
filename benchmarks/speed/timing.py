"""How everything is timed: in turns, on one core, by the median."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

# Level and oblique heads in different orders, so that no one metre is timed alone.
PHRASES = ("我为秋香", "生日快乐", "春暖花开", "一路平安", "海阔天空", "心想事成", "风雨同舟")
BIN = Path(sys.executable).parent

type Table = Iterable[Sequence[object]]  # the heading, then the rows
type Job = Callable[[int], object]  # takes the round's number, as its seed


class Settings(NamedTuple):
    rounds: int
    folder: Path  # empty, and removed afterwards
    overrides: Sequence[str]


def phrase(number: int) -> str:
    return PHRASES[number % len(PHRASES)]


@contextmanager
def pinned(cores: int = 1) -> Iterator[None]:
    """Holds this thread, and the threads and processes that it starts, to so many cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(before)[-cores:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def seconds(job: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    job()
    return clock() - began


def race(
    jobs: Mapping[str, Job], rounds: int, clock: Callable[[], float] = time.perf_counter
) -> dict[str, float]:
    """Each job's median seconds, after a round to warm up. Taking turns evens out any noise."""
    with pinned():
        times = [
            {name: seconds(lambda: job(number), clock) for name, job in jobs.items()}  # noqa: B023
            for number in range(rounds + 1)
        ]
    return {name: median(each[name] for each in times[1:]) for name in jobs}


def ratios(heading: str, times: Mapping[str, float]) -> Table:
    """The first entry is ours."""
    yield heading, "ms", "times ours"
    ours, *_ = times.values()
    for name, taken in times.items():
        yield name, milliseconds(taken), f"{taken / ours:.2f}×"


def milliseconds(taken: float) -> str:
    return f"{taken * 1000:,.{int(taken < 0.01)}f}"


def run(home: Path, program: str, *arguments: object) -> None:
    command = [BIN / program, *map(str, arguments)]
    subprocess.run(command, env=environment(home), check=True, stdout=subprocess.DEVNULL)


def environment(home: Path) -> dict[str, str]:
    return os.environ | {"TIJI_HOME": str(home)}
