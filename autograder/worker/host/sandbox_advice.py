"""What to do, on this very system, when the sandbox does not start."""

import contextlib
from pathlib import Path

INSTALL = "Install it with `sudo apt install bubblewrap`, or `sudo dnf install bubblewrap`"
OTHER_SYSTEM = "On Windows, grade in WSL 2. On macOS, grade in a Linux virtual machine"
UPGRADE = "Install bubblewrap 0.6 or later"
UNREADABLE = "Grade as an ordinary user, or let everyone read Python and its packages"
CONTAINER = """\
This container forbids the namespaces that it needs. Start the container as an ordinary user, so:

    docker run --user 1000 --security-opt seccomp=unconfined --security-opt apparmor=unconfined ...

If the host is Ubuntu 24.04 or later, it also needs the AppArmor profile in docs/sandbox.md"""
APPARMOR = """\
AppArmor keeps namespaces from ordinary users here, as on Ubuntu 24.04. Load AppArmor's own profile
for bubblewrap. It lets every user start bubblewrap, but gives no rights to what runs inside it:

    sudo apt install apparmor-profiles
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict

Then run this command again. If it still fails, see docs/sandbox.md"""
UNKNOWN = "Ask whoever runs this machine to allow user namespaces"

# A kernel setting, the value at which it stops the sandbox, and the cure.
SETTINGS = (
    ("kernel/apparmor_restrict_unprivileged_userns", "1", APPARMOR),
    (
        "kernel/unprivileged_userns_clone",
        "0",
        "Run `sudo sysctl kernel.unprivileged_userns_clone=1`",
    ),
    ("user/max_user_namespaces", "0", "Run `sudo sysctl user.max_user_namespaces=15000`"),
)


def for_complaint(complaint: str, root: Path = Path("/")) -> str:
    """Return the remedy for the last line that bubblewrap, or Python inside it, printed."""
    if "Unknown option" in complaint:
        return UPGRADE
    if complaint.startswith("PermissionError") or "execvp" in complaint:
        return UNREADABLE
    if (root / ".dockerenv").exists() or (root / "run/.containerenv").exists():
        return CONTAINER
    for setting, value, remedy in SETTINGS:
        with contextlib.suppress(OSError):
            if (root / "proc/sys" / setting).read_text().strip() == value:
                return remedy
    return UNKNOWN
