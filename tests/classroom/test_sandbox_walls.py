"""What student code can do in the sandbox, tried on files and servers that the tests set up."""

import socket
import textwrap

import pytest

from autograder.checks import loaders
from autograder.core import paths
from autograder.course import contents, material, syllabus
from autograder.course.settings import Settings
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.worker.host import sandbox, sandbox_advice
from autograder.worker.host.client import Worker, WorkerDiedError
from autograder.worker.host.watchdog import Watchdog
from autograder.worker.wire import Request
from tests.classroom.samples import RIGHT, needs_sandbox, write
from tests.helpers import grade

pytestmark = [pytest.mark.heavy, needs_sandbox]


@pytest.fixture(scope="module")
def launcher():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTORS_TOKEN", "private")
        with sandbox.SandboxLauncher(threads=1) as started:
            yield started


def run(launcher, code):
    """Return what the code prints in a new worker, then the kind of its exception, if any."""
    probes = contents.probe_sources(syllabus.modules()["metrics"])
    worker = Worker(launcher, [], ([], probes, ["load_mnist"], ""), loaders.serve)
    whole = "import os, sys, time\n" + textwrap.dedent(code)
    source = f"try: exec({whole!r})\nexcept BaseException as error: print(type(error).__name__)"
    reply = worker.request(Watchdog(60, 2**31), Request.RUN_CELL, source, "cell")
    worker.stop()
    return reply.printed.strip()


def test_the_scratch_folder_and_the_data_loaders_work(launcher):
    code = """
        from autograder.data import load_mnist
        open("notes", "w").close()
        print(os.listdir(), load_mnist().X_train.shape)"""
    assert run(launcher, code) == "['notes'] (4000, 784)"


def test_nobodys_files_can_be_read(launcher, tmp_path):
    write(tmp_path, {"other/metrics.py": RIGHT})
    root = paths.require_checkout("This test")
    private = [tmp_path / "other/metrics.py", (paths.PACKAGE.parent / "fixtures") / "mnist.npz"]
    private += [root / "solutions/metrics.py", paths.PACKS / "classification/metrics/rules.py"]
    assert all(path.exists() for path in private)
    assert run(launcher, f"print(any(map(os.path.exists, {list(map(str, private))})))") == "False"


def test_hidden_paths_are_masked_even_among_the_libraries(tmp_path, monkeypatch):
    write(tmp_path, {"lib/shown": "a", "lib/course.toml": "seed = 5", "lib/class/one/a.py": "b"})
    monkeypatch.setattr(sandbox, "SYSTEM", (*sandbox.SYSTEM, str(tmp_path / "lib")))
    code = f"""
        os.chdir({str(tmp_path / "lib")!r})
        print(open("shown").read(), os.listdir("class"), os.path.getsize("course.toml"))"""
    hidden = [tmp_path / "lib/course.toml", tmp_path / "lib/class"]
    with sandbox.SandboxLauncher(hidden=hidden) as launcher:
        assert run(launcher, code) == "a [] 0"


def test_the_environment_and_other_processes_are_out_of_sight(launcher):
    code = """
        print("INSTRUCTORS_TOKEN" in os.environ, sum(map(str.isdigit, os.listdir("/proc"))))
        os.listdir("/proc/1/fd"), open("/proc/1/mem")"""
    assert run(launcher, code) == "False 2\nPermissionError"


def test_only_scratch_tmp_and_shared_memory_are_writable(launcher):
    code = """
        mounts = {line.split()[1] for line in open("/proc/mounts")}
        print(sorted(m for m in mounts if os.path.isdir(m) and os.access(m, os.W_OK)))"""
    assert run(launcher, code) == "['/dev/shm', '/scratch', '/tmp']"


def test_a_loopback_server_is_out_of_reach(launcher):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}, timeout=5)"
        assert run(launcher, code) == "ConnectionRefusedError"


@pytest.mark.parametrize(
    ("folder", "cap"),
    [("/scratch", sandbox.SCRATCH_BYTES), ("/dev/shm", sandbox.SHARED_MEMORY_BYTES)],
)
def test_disk_is_capped(launcher, folder, cap):
    code = f"os.posix_fallocate(os.open('{folder}/big', os.O_CREAT | os.O_WRONLY), 0, {{}})"
    assert run(launcher, code.format(2**20)) == ""
    assert run(launcher, code.format(cap + 2**20)) == "OSError"


def test_processes_are_capped_and_end_with_their_worker(launcher):
    code = """
        for _ in range(100):
            if not os.fork():
                os.setsid(), time.sleep(60), os._exit(0)"""
    assert run(launcher, code) == "BlockingIOError"
    assert launcher.family() == []


def test_memory_cannot_be_kept_where_it_is_not_counted(launcher):
    code = """
        import ctypes
        libc = ctypes.CDLL(None)
        print(libc.memfd_create(b"x", 0), libc.shmget(0, 4096, 0o1600), libc.unshare(0x10000000))"""
    assert run(launcher, code) == "-1 -1 -1"


def test_threads_and_subprocesses_work(launcher):
    code = """
        import subprocess, threading
        thread = threading.Thread(target=print, args=["thread"])
        thread.start(), thread.join()
        print(subprocess.check_output([sys.executable, "-c", "print(6 * 7)"], text=True))"""
    assert run(launcher, code) == "thread\n42"


@pytest.mark.parametrize(
    "mischief",
    [
        "open('/dev/shm/note', 'w'), open('/scratch/note', 'w')",
        "os.makedirs('/scratch/locked/in'), os.chmod('/scratch/locked', 0)",
        "import resource; resource.prlimit(1, resource.RLIMIT_FSIZE, (0, 0))",
        "[os.kill(1, signal) for signal in (2, 9, 15, 19)]",
    ],
)
def test_nothing_is_left_for_the_next_student(launcher, mischief):
    assert run(launcher, mischief) == ""
    code = """
        print(os.listdir("/scratch"), os.listdir("/dev/shm"))
        open("note", "wb", 0).write(b"x")"""
    assert run(launcher, code) == "['exercises'] []"


@pytest.mark.parametrize(
    ("start", "status", "words"),
    [
        ("print('x' * 10**7)", "passed", ""),
        ("hoard = bytearray(2**36)", "passed", "ran out of memory"),
    ],
)
def test_output_and_memory_are_capped(launcher, start, status, words):
    with Session(Files(".", {"metrics.py": f"{start}\n{RIGHT}".encode()}), launcher) as session:
        result = grade(syllabus.tasks()["metrics.accuracy"], session, Settings())
    assert result.status == status and words in result.message


def test_student_code_has_no_privileges(launcher):
    capabilities = "print(open('/proc/self/status').read().split('CapPrm:')[1].split()[0])"
    assert int(run(launcher, capabilities), 16) == 0
    assert run(launcher, "print(os.getuid())") == str(launcher.user)


def test_a_file_in_tmp_is_gone_for_the_next_worker(launcher):
    assert run(launcher, "print(open('/tmp/notes', 'w').write('x'))") == "1"
    assert run(launcher, "print(os.path.exists('/tmp/notes'))") == "False"


@pytest.fixture
def limited(monkeypatch):
    """A sandbox as bubblewrap 0.6 makes it, in a container that forbids a new /proc."""
    monkeypatch.setattr(sandbox, "_can_cap_folders", lambda: False)
    monkeypatch.setattr(sandbox, "_may_mount_proc", lambda: False)
    assert sandbox.why_unavailable() == ""
    with sandbox.SandboxLauncher(threads=1) as started:
        yield started


def test_it_grades_without_a_cap_on_folders_and_without_proc(limited, grade_source):
    assert (
        run(limited, "print(os.listdir('/proc'), os.listdir('/proc/self'))") == "['self'] ['exe']"
    )
    tasks = ("titanic.build_model", "titanic.sex_baseline")
    results = grade_source(material.solution("titanic"), *tasks, launcher=limited)
    assert [result.status for result in results] == ["passed", "passed"]


def test_filling_an_uncapped_folder_ends_the_worker(limited):
    fill = """
        for number in range(200):
            with open(f"/tmp/{number}", "wb") as file: file.write(bytes(10**7))
        time.sleep(5)"""
    with pytest.raises(WorkerDiedError):
        run(limited, fill)
    assert run(limited, "print(os.path.exists('/tmp/0'))") == "False"


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        (".dockerenv", "", "--security-opt seccomp=unconfined"),
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n", "apparmor_parser -r"),
        ("proc/sys/user/max_user_namespaces", "0\n", "sysctl user.max_user_namespaces"),
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "0\n", "allow user namespaces"),
    ],
)
def test_the_remedy_is_the_one_for_this_system(tmp_path, file, content, words):
    write(tmp_path, {file: content})
    complaint = "bwrap: setting up uid map: Permission denied"
    assert words in sandbox_advice.for_complaint(complaint, tmp_path)
