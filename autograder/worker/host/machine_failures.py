"""Telling the machine's failure from the student's. The first is never a mark."""

import signal
import sys

from autograder.core.errors import MachineError
from autograder.worker.host.client import Fault, WorkerDiedError

# A process that crashes raises one of these in itself. Any other signal was sent to it.
CRASHES = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGFPE", "SIGILL", "SIGTRAP", "SIGSYS", "SIGPIPE")
# What the task manager and psutil leave as a process's exit code.
ENDED_ON_WINDOWS = (1, 15)

# How Python and its libraries report memory, a thread or a library that they cannot get.
SHORTAGES = (
    "MemoryError", "ImportError", "OSError", "BlockingIOError", "RuntimeError", "SystemError",
    "KeyboardInterrupt",
)  # fmt: skip
# The libraries reserve this much, on top of what a task may use.
RESERVED_BYTES = 2 * 2**30


def check_death(death: WorkerDiedError, memory: int) -> None:
    """Raise a MachineError unless the student's code ended its own process."""
    if death.meant_it:
        return
    check_limits(memory)
    code = death.exit_code
    if sys.platform == "win32":
        is_from_outside = code is None or code in ENDED_ON_WINDOWS
    else:
        crashes = [-getattr(signal, name) for name in CRASHES]
        is_from_outside = code is None or (code < 0 and code not in crashes)
    if is_from_outside:
        raise MachineError(
            "Something on this computer stopped the process that was running the code. That "
            "happens when memory is short: close other programs, and grade again."
        )


def check_fault(fault: Fault, memory: int) -> None:
    """Raise a MachineError if the exception may come from the machine, and not from the code."""
    if fault.kind == "ScratchError":
        raise MachineError(
            f"The grader could not write a temporary file ({fault.text}). "
            "Make room on the disk, and grade again."
        )
    if fault.kind in SHORTAGES:
        check_limits(memory)


def check_limits(memory: int) -> None:
    """Raise a MachineError if a worker inherits less memory than its task is promised."""
    if sys.platform == "win32":
        return
    import resource

    needed = memory + RESERVED_BYTES
    limits = {
        "-v": resource.getrlimit(resource.RLIMIT_AS)[0],
        "-d": resource.getrlimit(resource.RLIMIT_DATA)[1],  # A worker raises the soft one itself.
    }
    for option, limit in limits.items():
        if limit != resource.RLIM_INFINITY and limit < needed:
            raise MachineError(
                f"The code could not finish, and `ulimit {option}` allows only {limit / 2**30:.1f} "
                f"GB here. This task may need {needed / 2**30:.0f} GB. Grade again in a shell "
                "without that limit."
            )
