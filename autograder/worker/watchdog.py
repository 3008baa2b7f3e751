"""Holding a worker to its limits, without blaming it for a busy machine."""

import contextlib
import sys
import time
from dataclasses import dataclass

import psutil

TICK_SECONDS = 0.1

# A worker is charged at least this share of the clock, so that every wait ends.
LEAST_SHARE = 0.02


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
    _cpu: float | None = None

    def start_call(self) -> None:
        self._checked_at, self._cpu = time.monotonic(), None

    def is_due(self) -> bool:
        return time.monotonic() - self._checked_at >= TICK_SECONDS

    def check(self, family: list[psutil.Process]) -> None:
        cpu, memory, runnable = _measure(family)
        # A long gap means that the machine slept or the grader was paused.
        clock = min(time.monotonic() - self._checked_at, 5 * TICK_SECONDS)
        if self._cpu is not None:
            worked = max(cpu - self._cpu, 0)
            busy = runnable or worked > 0
            self.charged += max(min(worked, clock), LEAST_SHARE * clock) if busy else clock
        self._checked_at, self._cpu = time.monotonic(), cpu
        if memory > self.memory:
            raise OutOfMemoryError
        if self.charged > self.seconds:
            raise OutOfTimeError


def _measure(family: list[psutil.Process]) -> tuple[float, int, bool]:
    cpu, memory, runnable = 0.0, 0, False
    for process in family:
        with contextlib.suppress(psutil.Error), process.oneshot():
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
            runnable |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    # Windows calls every process "running", asleep or not.
    return cpu, memory, runnable and sys.platform != "win32"
