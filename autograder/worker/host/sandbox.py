"""Workers inside bubblewrap (Linux).

The fork server is the sandbox's first process, so the libraries are imported once, and no
worker can signal it. Work and data arrive over its socket, so none of them is in the sandbox.
"""

import errno
import functools
import importlib.util
import os
import platform
import secrets
import shutil
import site
import socket
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import psutil

from autograder.core import paths
from autograder.course import syllabus
from autograder.worker import processes
from autograder.worker.host import sandbox_advice
from autograder.worker.host.launcher import ForkLauncher

SCRATCH = "/scratch"
SCRATCH_BYTES = 512 * 2**20
SHARED_MEMORY_BYTES = 64 * 2**20
TMP_BYTES = 256 * 2**20

SYSTEM = (
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib",
    "/usr/share/zoneinfo", "/etc/alternatives", "/etc/ld.so.cache",
)  # fmt: skip
LIBRARIES = ("numpy", "scipy", "sklearn", "pandas", "matplotlib", "psutil", "joblib")

# System calls that would take memory past the caps, or leave something for the next student.
# Their numbers on x86-64 and on ARM64.
REFUSED_CALLS = {
    "unshare": (272, 97),
    "clone3": (435, 435),  # Its flags cannot be inspected. The C library then uses clone.
    "memfd_create": (319, 279),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "io_uring_setup": (425, 425),
}
CLONE = (56, 220)
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # Column, and the kernel's id.


class SandboxLauncher(ForkLauncher):
    def __init__(self, threads: int | None = None, hidden: Iterable[Path] = ()) -> None:
        """`hidden` stays out of sight even if it lies among the libraries."""
        super().__init__(threads)
        checkout = paths.find_checkout()
        ours = [paths.PACKS, *([checkout] if checkout else [])]
        ours += [pack.folder for pack in syllabus.packs() if not pack.is_built_in]
        ours += [Path(pack.origin).parent for pack in syllabus.packs() if pack.origin]
        self.hidden = [*ours, *hidden]
        self.has_proc = _may_mount_proc()
        # No limit on processes binds root, so root becomes a user that nothing else runs as.
        self.user = unused_user() if _is_really_root() else os.getuid()

    def family(self) -> list[psutil.Process]:
        # The first descendant of bubblewrap is the fork server.
        return super().family()[1:]

    def environment(self) -> dict[str, str]:
        return self.fixed_environment() | plain_environment(SCRATCH)

    def _run(self, entry: str, arguments: list[str], **options: Any) -> subprocess.Popen[bytes]:
        command = self.command(entry, [*arguments, SCRATCH, str(self.user), "enclosed"])
        self.process = self.enclose(command, stderr=subprocess.DEVNULL, **options)
        return self.process

    def enclose(
        self, command: list[str], pass_fds: Iterable[int] = (), **options: Any
    ) -> subprocess.Popen[bytes]:
        ours, theirs = socket.socketpair()
        with theirs:
            with ours:
                ours.sendall(_system_call_filter())
            bubblewrap = [shutil.which("bwrap") or "bwrap", "--seccomp", str(theirs.fileno())]
            return subprocess.Popen(
                [*bubblewrap, *_isolation(), *_file_system(self.hidden, self.has_proc), *command],
                env=self.environment(),
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), *pass_fds],
                start_new_session=True,
                **options,
            )


def why_unavailable(hidden: Iterable[Path] = ()) -> str:
    """Try the sandbox. Return what stops it, or "" if it works."""
    if sys.platform != "linux":
        return f"the sandbox needs Linux. {sandbox_advice.OTHER_SYSTEM}"
    if platform.machine() not in MACHINES:
        return f"the sandbox needs an x86-64 or ARM64 processor, not {platform.machine()}"
    if not shutil.which("bwrap"):
        return f"bubblewrap (the command bwrap) is not installed. {sandbox_advice.INSTALL}"
    launcher = SandboxLauncher(hidden=hidden)
    files = [paths.PACKAGE / "worker" / "inside" / "forkserver.py", *_library_files()]
    trial = (
        "import os, sys\n"
        "if os.getuid() != int(sys.argv[1]): os.setuid(int(sys.argv[1]))\n"
        "for file in [os.__file__, *sys.argv[2:]]: open(file).close()"
    )
    command = [sys.executable, "-S", "-c", trial, str(launcher.user), *map(str, files)]
    with launcher.enclose(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            complaint = process.communicate(timeout=60)[1].decode(errors="replace").strip()
        except subprocess.TimeoutExpired:
            processes.kill_group(process.pid)
            return "bubblewrap did not start within a minute"
    last_line = complaint.rpartition("\n")[2] or f"exit code {process.returncode}"
    if not process.returncode:
        return ""
    advice = sandbox_advice.for_complaint(last_line)
    return f"bubblewrap cannot run Python here ({last_line}). {advice}"


def plain_environment(scratch: str) -> dict[str, str]:
    """Return variables for a worker that gets none of the instructor's."""
    extra = [str(folder) for folder in site_folders() if not _is_in_a_prefix(folder)]
    return {
        "HOME": scratch,
        "LANG": "C.UTF-8",
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "PYTHONPATH": ":".join(extra),
        "TMPDIR": scratch,
        "USER": "student",
    }


def unused_user() -> int:
    return 0x7000_0000 + secrets.randbelow(2**27)


def _is_really_root() -> bool:
    """Root in a rootless container is an ordinary user to the kernel."""
    return os.getuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]


def _isolation() -> list[str]:
    options = ["--as-pid-1", "--hostname", "sandbox", "--cap-drop", "ALL"]
    if not _is_really_root():
        return [*options, "--unshare-all", "--unshare-user"]
    # A user namespace would leave root no other user to become.
    options += [f"--unshare-{kind}" for kind in ("ipc", "net", "pid", "uts", "cgroup-try")]
    return [*options, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]


@functools.cache
def _may_mount_proc() -> bool:
    """A container that masks parts of its own /proc forbids a new one."""
    trial = [*_isolation(), "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return _bubblewrap(*trial).returncode == 0


@functools.cache
def _can_cap_folders() -> bool:
    return b"--size" in _bubblewrap("--help").stdout


def _bubblewrap(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["bwrap", *arguments], stdin=subprocess.DEVNULL, capture_output=True)


def _file_system(hidden: list[Path], has_proc: bool) -> list[str]:
    shown = _shown_paths()
    mounts = {path: ["--ro-bind", str(path), str(path)] for path in shown}
    masks = [
        path / secret.relative_to(path.resolve())
        for secret in (secret.resolve() for secret in hidden if secret.exists())
        for path in shown
        if path.resolve() in secret.parents
    ]
    for mask in masks:
        mounts[mask] = ["--tmpfs"] if mask.is_dir() else ["--ro-bind", os.devnull]
        mounts[mask].append(str(mask))
    # The machine's own /proc is never shown. Python needs only this link, to find its libraries.
    link = ["--dir", "/proc/self", "--symlink", os.path.realpath(sys.executable), "/proc/self/exe"]
    options = [*(["--proc", "/proc"] if has_proc else link), "--dev", "/dev"]
    sizes = {SCRATCH: SCRATCH_BYTES, "/tmp": TMP_BYTES, "/dev/shm": SHARED_MEMORY_BYTES}
    for folder, size in sizes.items():
        cap = ["--size", str(size)] if _can_cap_folders() else []
        options += ["--perms", "0777", *cap, "--tmpfs", folder]
    # From the top down, so that a library inside a hidden folder shows through.
    for path in sorted(mounts):
        options += ["--dir", str(path.parent), *mounts[path]]
    for folder in (*(str(mask) for mask in masks if mask.is_dir()), "/dev/pts", "/dev", "/"):
        options += ["--remount-ro", folder]
    return [*options, "--chdir", SCRATCH]


def _shown_paths() -> list[Path]:
    # Not a prefix as a whole: a virtual environment may be someone's project folder.
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    python = [prefix / part for prefix in _prefixes() for part in parts]
    wanted = {*map(Path, SYSTEM), *python, *site_folders(), paths.PACKAGE}
    return sorted(path for path in wanted if path.exists())


def _prefixes() -> set[Path]:
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_exec_prefix)}
    return prefixes | {link.parent.parent for link in _links_from(Path(sys.executable))}


def _links_from(path: Path) -> Iterator[Path]:
    yield path
    if path.is_symlink():
        yield from _links_from(Path(os.path.normpath(path.parent / path.readlink())))


def _library_files() -> list[Path]:
    specs = map(importlib.util.find_spec, LIBRARIES)
    return [Path(spec.origin) for spec in specs if spec and spec.origin]


def site_folders() -> list[Path]:
    user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    folders = [*map(Path, user), *(file.parent.parent for file in _library_files())]
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


def _is_in_a_prefix(folder: Path) -> bool:
    return str(folder) in site.getsitepackages()


def _system_call_filter() -> bytes:
    """Return a seccomp program that answers "not implemented" to the refused calls."""
    column, machine_id = MACHINES[platform.machine()]
    load, equal, at_least, has_bits, answer = 0x20, 0x15, 0x35, 0x45, 0x06
    number, machine, first_argument = 0, 4, 16  # Offsets into what the kernel shows the program.
    new_user_namespace, x32_calls = 0x1000_0000, 0x4000_0000
    refuse, allow = (answer, 0, 0, 0x5_0000 | errno.ENOSYS), (answer, 0, 0, 0x7FFF_0000)
    # Each step: what to do, how many steps to skip if true and if false, and a value.
    steps = [(load, 0, 0, machine), (equal, 1, 0, machine_id), refuse]
    steps += [(load, 0, 0, number), (at_least, 0, 1, x32_calls), refuse]
    for numbers in REFUSED_CALLS.values():
        steps += [(equal, 0, 1, numbers[column]), refuse]
    steps += [(equal, 0, 3, CLONE[column]), (load, 0, 0, first_argument)]
    steps += [(has_bits, 0, 1, new_user_namespace), refuse, allow]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
