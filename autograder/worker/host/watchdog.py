"""Holding a worker to its limits, without blaming it for a busy machine."""

import contextlib
import os
import sys
import time
from dataclasses import dataclass

import psutil

TICK_SECONDS = 0.1

# A worker is charged at least this share of the clock, so that every wait ends.
LEAST_SHARE = 0.02

# However busy the machine, a process that wants a core gets some of one in this time.
STALLED_SECONDS = 2

WAITING = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class OutOfTimeError(Exception):
    pass


class OutOfMemoryError(Exception):
    pass


@dataclass
class Watchdog:
    """Charges time spent computing or sleeping, but not time spent waiting for a core."""

    seconds: float
    memory: int
    charged: float = 0.0
    _checked_at: float = 0.0
    _unchecked: float = 0.0  # The clock's time in earlier calls since the last check.
    _cpu: float | None = None
    _idle: float = 0.0
    _stalled: float = 0.0  # For how long the worker has done no work at all.

    def start_call(self) -> None:
        self._checked_at = time.monotonic() - self._unchecked

    def end_call(self) -> None:
        self._unchecked = time.monotonic() - self._checked_at

    def is_due(self) -> bool:
        return time.monotonic() - self._checked_at >= TICK_SECONDS

    def check(self, family: list[psutil.Process], is_silent: bool = True) -> None:
        """A worker that has just sent or taken data is not silent: it may be waiting for us."""
        cpu, memory = _usage(family)
        idle = 0.0 if sys.platform == "linux" else psutil.cpu_times().idle
        # A long gap means that the machine slept or the grader was paused.
        clock = min(time.monotonic() - self._checked_at, 5 * TICK_SECONDS)
        if self._cpu is not None:
            worked = min(max(cpu - self._cpu, 0), clock)
            slept = self._slept(family, clock, worked, idle - self._idle) if is_silent else 0
            self.charged += max(worked + slept, LEAST_SHARE * clock)
        self._checked_at, self._cpu, self._idle = time.monotonic(), cpu, idle
        if memory > self.memory:
            raise OutOfMemoryError
        if self.charged > self.seconds:
            raise OutOfTimeError

    def _slept(
        self, family: list[psutil.Process], clock: float, worked: float, idle: float
    ) -> float:
        self._stalled = 0 if worked else self._stalled + clock
        if self._stalled > STALLED_SECONDS:
            return clock
        if sys.platform == "linux":
            # One look stands for the whole tick, which is right on average.
            return 0 if any(map(_wants_a_core, family)) else clock
        # Other systems call every process "running". But nobody waits while a core is idle.
        return min(clock - worked, max(idle, 0))


def _usage(family: list[psutil.Process]) -> tuple[float, int]:
    cpu, memory = 0.0, 0
    for process in family:
        with contextlib.suppress(psutil.Error), process.oneshot():
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return cpu, memory


def _wants_a_core(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error, OSError):
        for thread in os.listdir(f"/proc/{process.pid}/task"):
            if psutil.Process(int(thread)).status() in WAITING:
                return True
    return False
