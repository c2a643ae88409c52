"""Runs a `tiji-train` command again and again, killing it one step further on each time."""

import multiprocessing
import os
import re
import signal
import sys
from pathlib import Path

from tests.support import tiny
from training import building
from training.core import loop

# Forks of one process, which has paid for the slow imports once.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["torch._dynamo", "training.session", __name__])


def kills(*arguments, exported=None):
    """Yields each step just after a kill at it, until the command ends by itself.

    A step is one kind of change to one file in the data folder. The kill comes just before it.
    `exported` is an earlier export of the same weights: to redo it at each step takes minutes.
    """
    passed, steps = [], FORKS.SimpleQueue()
    while True:
        given = arguments, exported, dict(os.environ), passed, steps
        process = FORKS.Process(target=_run, args=given)
        process.start()
        process.join()
        if process.exitcode != -signal.SIGKILL:
            assert process.exitcode == 0
            return
        passed.append(steps.get())
        yield passed[-1]


def _run(arguments, exported, environment, passed, steps):
    def watch(event, about):
        writes = event == "open" and about[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.rename", "os.mkdir", "os.rmdir", "os.remove"):
            path = Path(str(about[0]))
            step = event, re.sub(r"\d", "", path.name)
            if path.is_relative_to(os.environ["TIJI_HOME"]) and step not in passed:
                steps.put(step)
                os.kill(os.getpid(), signal.SIGKILL)

    os.environ |= environment
    loop.SAVE_SECONDS = 0
    if exported:
        building.export = lambda network, path: exported.copy(path)
    sys.addaudithook(watch)
    tiny.cli(*arguments)
