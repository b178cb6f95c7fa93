"""Other machines, as network namespaces, and programs that run beside a test."""

import contextlib
import os
import shutil
import subprocess

import pytest
from harness.programs import run


@contextlib.contextmanager
def started(*command, **options):
    with subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(stream, words):
    for line in stream:
        if words in line:
            return line
    raise AssertionError(f"{words!r} never came")


class Hosts:
    """Three network namespaces on a bridge in the first. Nothing else can reach them."""

    def __init__(self):
        self.names = [f"referee-test-{os.getpid()}-{number}" for number in range(3)]

    def prefix(self, host):
        return ["ip", "netns", "exec", self.names[host]]

    def ip(self, host, words):
        run("ip", "-n", self.names[host], *words.split())

    def wire(self):
        self.ip(0, "link add lan type bridge")
        self.ip(0, "address add 192.0.2.1/24 dev lan")
        self.ip(0, "link set lan up")
        self.ip(0, "link set lo up")
        for host in (1, 2):
            self.ip(0, f"link add to{host} type veth peer name wire netns {self.names[host]}")
            self.ip(0, f"link set to{host} master lan up")
            self.ip(host, f"address add 192.0.2.{host + 1}/24 dev wire")
            self.ip(host, "link set wire up")


@contextlib.contextmanager
def three_hosts():
    hosts = Hosts()
    with contextlib.ExitStack() as stack:
        for name in hosts.names:
            if not shutil.which("ip") or run("ip", "netns", "add", name, status=None).returncode:
                pytest.skip("network namespaces need root and iproute2")
            stack.callback(run, "ip", "netns", "delete", name)
        hosts.wire()
        yield hosts


def make_certificate(folder, name):
    """The paths of a certificate that signs itself, and of its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    run("openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
        "-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}", "-keyout", key,
        "-out", certificate)
    return certificate, key
