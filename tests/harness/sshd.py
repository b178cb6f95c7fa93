"""Workers for shard-ssh: sshds on the loopback, with keys and homes in a temporary folder."""

import contextlib
import os
import pwd
import signal
import socket
import subprocess

from harness.programs import run
from harness.tournaments import descendants, wait_for

SSHD = os.environ.get("REFEREE_TEST_SSHD", "/usr/sbin/sshd")
IS_ROOT = os.geteuid() == 0
USER = "worker" if IS_ROOT else pwd.getpwuid(os.geteuid()).pw_name

SERVER_CONFIG = """\
ListenAddress 127.0.0.1:{port}
HostKey {lab}/host-key
AuthorizedKeysFile {lab}/user-key.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
SetEnv HOME={home} TMPDIR={home}
"""

CLIENT_CONFIG = """\
Host {name}
    HostName 127.0.0.1
    Port {port}
    User {user}
    IdentityFile {lab}/user-key
    IdentitiesOnly yes
    IdentityAgent none
    HostKeyAlias lab
    UserKnownHostsFile {lab}/known-hosts
    KexAlgorithms curve25519-sha256
"""

# Root's sshd wants an account and a folder of the system's, so it runs as a user of its own.
AS_ORDINARY_USER = """
    mount --bind "$0" /etc/passwd && exec unshare --map-user=999 --map-group=999 "$@"
"""


def why_unavailable():
    if not os.path.exists(SSHD):
        return "there is no sshd: set REFEREE_TEST_SSHD"
    if IS_ROOT and run("unshare", "-rm", "true", status=None).returncode != 0:
        return "root needs a user namespace for an sshd of its own"
    return None


def make_keys(lab):
    for name in ("host-key", "user-key"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", lab / name)
    (lab / "known-hosts").write_text("lab " + (lab / "host-key.pub").read_text())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Worker:
    """`ssh -F LAB/ssh-config NAME` reaches it."""

    def __init__(self, lab, name):
        self.home = lab / name
        self.home.mkdir()
        fields = dict(lab=lab, name=name, home=self.home, user=USER, port=free_port())
        (self.home / "config").write_text(SERVER_CONFIG.format(**fields))
        with open(lab / "ssh-config", "a") as config:
            config.write(CLIENT_CONFIG.format(**fields))
        log = self.home / "log"
        log.touch()
        command = [SSHD, "-D", "-f", self.home / "config", "-E", log]
        if IS_ROOT:
            passwd = self.home / "passwd"
            passwd.write_text(f"{USER}:*:999:999::{self.home}:/bin/bash\n")
            command = ["unshare", "-rm", "sh", "-c", AS_ORDINARY_USER, passwd, *command]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        wait_for(lambda: "listening" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def close(self):
        """As if the machine had lost its power."""
        if self.process.poll() is None:
            for pid in [self.process.pid, *descendants(self.process.pid)]:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        self.process.wait()
