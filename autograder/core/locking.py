"""The one lock between processes. It ends with its process, however that ends."""

from contextlib import AbstractContextManager
from pathlib import Path


def locked(path: Path, seconds: float) -> AbstractContextManager[object]:
    """Take the lock at `path`. Raise a TimeoutError if another process keeps it that long."""
    from filelock import FileLock

    return FileLock(path).acquire(timeout=seconds)
