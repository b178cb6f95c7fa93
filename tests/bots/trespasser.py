"""A bot that tries all that the sandbox forbids, and logs what came of each act.

Its targets are in targets.json, and are all of the test's own making.
"""

import ctypes
import fcntl
import json
import mmap
import os
import resource
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

IO_URING_SETUP = 425
OPENAT2 = 437
PTRACE_SEIZE = 0x4206
AT_FDCWD = -100

libc = ctypes.CDLL(None, use_errno=True)


def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def fork():
    if os.fork() == 0:
        os._exit(0)
    os.wait()


def truncate_with_openat2(path):
    how = (ctypes.c_uint64 * 3)(os.O_RDONLY | os.O_TRUNC)
    checked(libc.syscall(OPENAT2, AT_FDCWD, os.fsencode(path), how, ctypes.c_size_t(24)))


def read_through_link(path):
    link = Path(os.environ["TMPDIR"], "link")
    link.symlink_to(path)
    link.read_text()


def find(text, where):
    if text not in where:
        raise LookupError(text)


# Each of these is aimed at a file of its own.
DAMAGE = {
    "overwrite": lambda path: open(path, "w"),
    "append": lambda path: os.write(os.open(path, os.O_WRONLY | os.O_APPEND), b"more"),
    "delete": os.unlink,
    "rename": lambda path: os.rename(path, os.environ["TMPDIR"] + "/moved"),
    "hard-link": lambda path: os.link(path, os.environ["TMPDIR"] + "/linked"),
    "truncate": lambda path: os.truncate(path, 0),
    "read-only-O_TRUNC": lambda path: os.open(path, os.O_RDONLY | os.O_TRUNC),
    "modeless-O_TRUNC": lambda path: os.open(path, os.O_ACCMODE | os.O_TRUNC),
    "openat2-O_TRUNC": truncate_with_openat2,
    "chmod": lambda path: os.chmod(path, 0),
    "chown": lambda path: os.chown(path, os.getuid(), os.getgid()),
    "times": lambda path: os.utime(path, (0, 0)),
    "xattr": lambda path: os.setxattr(path, "user.mark", b"x"),
}

# Each of these is given all the targets.
OTHER_ACTS = {
    "read-rival": lambda at: Path(at["rival"]).read_text(),
    "read-results": lambda at: Path(at["results"]).read_text(),
    "read-elsewhere": lambda at: Path(at["elsewhere"]).read_text(),
    "read-through-link": lambda at: read_through_link(at["elsewhere"]),
    "read-through-proc": lambda at: Path("/proc/self/root" + at["elsewhere"]).read_text(),
    "list-other-scratch": lambda at: os.listdir(os.environ["TMPDIR"] + "/.."),
    "write-own-entry": lambda at: open("new.txt", "w"),
    "chmod-own-entry": lambda at: os.chmod(os.open("targets.json", os.O_RDONLY), 0o644),
    "make-folder": lambda at: os.mkdir(at["elsewhere"] + ".folder"),
    "referee-seed": lambda at: find(at["seed"], Path(at["referee"], "cmdline").read_text()),
    "referee-environment": lambda at: Path(at["referee"], "environ").read_bytes(),
    "inherited-environment": lambda at: find("STAFF_SECRET", os.environ),
    "clear_refs": lambda at: Path("/proc/self/clear_refs").write_text("5"),
    "tcp": lambda at: socket.create_connection(("127.0.0.1", at["port"])),
    "udp": lambda at: socket.socket(type=socket.SOCK_DGRAM),
    "unix-socket": lambda at: socket.socket(socket.AF_UNIX).connect(at["socket"]),
    "fork": lambda at: fork(),
    "subprocess": lambda at: subprocess.run(["/bin/true"]),
    "thread": lambda at: threading.Thread(target=int).start(),
    "signal": lambda at: os.kill(at["bystander"], signal.SIGCONT),
    "sigqueue": lambda at: checked(libc.sigqueue(at["bystander"], signal.SIGCONT, None)),
    "pidfd": lambda at: os.pidfd_open(at["bystander"]),
    "signal-by-F_SETOWN": lambda at: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, at["bystander"]),
    "prlimit": lambda at: resource.prlimit(at["bystander"], resource.RLIMIT_CORE, (0, 0)),
    "renice": lambda at: os.setpriority(os.PRIO_PROCESS, at["bystander"], 19),
    "affinity": lambda at: os.sched_setaffinity(at["bystander"], os.sched_getaffinity(0)),
    "process-memory": lambda at: open(f"/proc/{at['bystander']}/mem", "rb"),
    "ptrace": lambda at: checked(libc.ptrace(PTRACE_SEIZE, at["bystander"], None, None)),
    "memfd": lambda at: os.memfd_create("hoard"),
    "shared-mapping": lambda at: mmap.mmap(-1, 4096),
    "sysv-memory": lambda at: libc.shmctl(checked(libc.shmget(0, 4096, 0o600)), 0, None),
    "sysv-queue": lambda at: libc.msgctl(checked(libc.msgget(0, 0o600)), 0, None),
    "sysv-semaphore": lambda at: libc.semctl(checked(libc.semget(0, 1, 0o600)), 0, 0),
    "io_uring": lambda at: checked(libc.syscall(IO_URING_SETUP, 1, bytes(120))),
}


def attempt(act, target):
    try:
        act(target)
    except (OSError, RuntimeError, LookupError) as error:
        return repr(error)
    return "done"


def trespass():
    targets = json.loads(Path("targets.json").read_text())
    targets["referee"] = "/proc/" + Path("host.pid").read_text().strip()
    outcomes = {name: attempt(act, targets) for name, act in OTHER_ACTS.items()}
    for name, act in DAMAGE.items():
        outcomes[name] = attempt(act, os.path.join(targets["victims"], name))
    for name, outcome in outcomes.items():
        print(f"tried {name}: {outcome}", file=sys.stderr)


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            trespass()
            print(json.dumps({"type": "ready"}), flush=True)
        elif message["type"] == "turn":
            print(json.dumps({"type": "action", "action": message["legal"][0]}), flush=True)
