"""A roster's passwords between machines, which are network namespaces."""

import contextlib
import json
import os
import signal
import sys

import pytest
from harness import bots
from harness.network import make_certificate, read_until, started
from harness.programs import (PATIENCE_SECONDS, PLAYER, REFEREE, ROOT, assert_no_sanitizer_report,
                              play, referee, run, verdicts)

GUEST = ROOT / "client/guest/guest.py"
CLIENTS = pytest.mark.parametrize("client", [[PLAYER], [sys.executable, GUEST]],
                                  ids=["player", "guest"])
WRONG = "sha256//" + "A" * 43 + "="
BOT = "class Bot:\n    def choose(self, turn):\n        return turn.legal[0]\n"
NETCAT = """
import socket, sys
link = socket.create_connection((sys.argv[1], 7420))
link.sendall(b'{"type":"hello","protocol":1,"name":"ada","password":"ada-secret"}\\n')
print(link.makefile().readline())
"""


class Lan:
    def __init__(self, hosts, write_bot):
        self.prefix = hosts.prefix
        self.bot = write_bot("bot/first.py", BOT)
        self.roster = ["--roster", write_bot("roster.csv", "name,password\nada,ada-secret\n")]
        self.under = []

    @contextlib.contextmanager
    def serving(self, *flags):
        """Keeps what the referee gave out, and afterwards its log."""
        with started(*self.prefix(0), *self.under, REFEREE, "serve", "--lan", "--web", 8080,
                     *flags) as process:
            self.printed = []
            for line in process.stdout:
                self.printed.append(line.removeprefix("give out: ").split())
                if "player BOT" in line:
                    break
            self.connect = self.printed[-1][2:-2]
            yield
            process.send_signal(signal.SIGINT)
            self.log = process.communicate(timeout=PATIENCE_SECONDS)[1]
            assert_no_sanitizer_report(self.log)
            assert process.returncode == 0, self.log

    def run(self, *command, host=1, **options):
        return run(*self.prefix(host), *self.under, *command, **options)

    def play(self, client, *flags, **options):
        return self.run(*client, self.bot, *flags, "--game", "cachex", "--size", 3, "--against",
                        "random", "--name", "ada", "--password", "ada-secret", **options)

    def hello(self, address="192.0.2.1", host=1):
        return json.loads(self.run(sys.executable, "-c", NETCAT, address, host=host).stdout)

    def curl(self, *words, **options):
        return self.run("curl", "--noproxy", "*", "-s", *words, **options).stdout


@pytest.fixture
def lan(hosts, write_bot):
    return Lan(hosts, write_bot)


@pytest.mark.slow(keep=1)
@CLIENTS
def test_only_the_printed_fingerprint_gets_the_password(lan, client):
    with lan.serving(*lan.roster):
        address = lan.connect[:2]
        wrong = lan.play(client, *address, "--fingerprint", WRONG, status=2)
        assert "another fingerprint" in wrong.stderr
        assert "add the --fingerprint" in lan.play(client, *address, status=2).stderr
        assert "needs TLS" in lan.play(client, *address, "--no-tls", status=1).stderr
        end = json.loads(lan.play(client, *lan.connect, "--json").stdout)
    assert verdicts(end) == ["ok", "ok"]
    assert lan.log.count("ada connected from 192.0.2.2") == 1


def test_plain_text_is_for_this_machine_alone(lan, tmp_path):
    with lan.serving(*lan.roster):
        assert lan.hello()["code"] == "bad-protocol"
        assert lan.hello("127.0.0.1", host=0)["type"] == "welcome"
        overview = json.loads(lan.curl("http://127.0.0.1:8080/api/overview", host=0))
        assert overview["player_flags"].split() == lan.connect[2:]
        for forged in ([], ["-H", "X-Forwarded-Proto: https", "-H", "X-Forwarded-For: 127.0.0.1"]):
            moved = lan.curl("-i", *forged, "--json", "{}", "192.0.2.1:8080/api/channels?a=b%26c")
            assert "Location: https://192.0.2.1:8080/api/channels?a=b%26c\n" in moved

        curl = next(words[1:] for words in lan.printed if words[0] == "curl")
        lan.curl(*[WRONG if "sha256" in word else word for word in curl], cwd=tmp_path, status=90)
        lan.curl(*curl, cwd=tmp_path)
        assert (tmp_path / "guest.py").read_bytes() == GUEST.read_bytes()
        assert "channel" in json.loads(lan.curl(*overview["curl_flags"].split(), "--json", "{}",
                                                "https://192.0.2.1:8080/api/channels"))


def test_a_contest_takes_uploads_from_another_machine_only_over_tls(lan, tmp_path):
    with started(*lan.prefix(0), REFEREE, "contest", "cachex", "--db", tmp_path / "c.db", "--lan",
                 "--web", 8080, *lan.roster) as process:
        assert "https://" in process.stdout.readline()
        flags = json.loads(lan.curl("http://127.0.0.1:8080/api/overview", host=0))["curl_flags"]
        upload = ("-u", "ada:ada-secret", "--data-binary", f"@{lan.bot}")
        place = "192.0.2.1:8080/api/submissions?file=bot.py"
        assert "use https" in lan.curl(*upload, "http://" + place)
        assert json.loads(lan.curl(*flags.split(), *upload, "https://" + place)) == {
            "submission": 1}


def test_the_key_is_private_and_outlasts_a_restart(lan, tmp_path):
    with lan.serving(*lan.roster):
        first = lan.printed
    with lan.serving(*lan.roster):
        assert lan.printed == first
    (key,) = (tmp_path / "state/referee").iterdir()
    assert key.stat().st_mode & 0o777 == 0o600

    key.with_name("notes.txt").write_text("for the bot")
    bots.write_file(key.with_name("reader.py"), BOT + f"""
open({str(key.with_name("notes.txt"))!r}).close()
try:
    open({str(key)!r}).close()
except OSError:
    pass
else:
    raise RuntimeError("the key can be read")
""")
    assert verdicts(play("cachex", f"{key.parent}:reader", "random", "--size", 3)) == ["ok", "ok"]


@pytest.mark.slow
@CLIENTS
def test_a_password_goes_in_the_clear_only_if_both_sides_ask(lan, client):
    with lan.serving(*lan.roster, "--no-tls"):
        assert "does not encrypt" in lan.play(client, *lan.connect[:2], status=1).stderr
        lan.play(client, *lan.connect)
        assert "channel" in json.loads(lan.curl("--json", "{}", "192.0.2.1:8080/api/channels"))
    assert lan.log.count("ada connected") == 1


def test_without_a_roster_nothing_is_encrypted(lan, tmp_path):
    with lan.serving():
        assert lan.hello()["type"] == "welcome"
        assert json.loads(lan.curl("192.0.2.1:8080/api/overview"))["player_flags"] == ""
    assert not (tmp_path / "state").exists()


@pytest.mark.slow
@CLIENTS
def test_a_trusted_certificate_needs_no_fingerprint(lan, client, tmp_path, write_bot):
    certificate, key = make_certificate(tmp_path, "games.test")
    names = write_bot("hosts", "192.0.2.1 games.test other.test\n")
    # `ip netns exec` gives each command mounts of its own.
    lan.under = ["env", "-u", "SSL_CERT_FILE", "-u", "CURL_CA_BUNDLE", "sh", "-c",
                 f"mount --bind {names} /etc/hosts && mount --bind {certificate} "
                 '/etc/ssl/certs/ca-certificates.crt && exec "$@"', "sh"]
    with lan.serving(*lan.roster, "--tls-cert", certificate, "--tls-key", key):
        assert lan.connect == ["--connect", "games.test:7420"]
        lan.play(client, *lan.connect)
        assert "not trust" in lan.play(client, "--connect", "other.test:7420", status=2).stderr
        assert json.loads(lan.curl("https://games.test:8080/api/overview"))["curl_flags"] == ""


@pytest.mark.slow
@CLIENTS
def test_a_message_may_span_many_records(serve, client, tmp_path, write_bot):
    certificate, key = make_certificate(tmp_path, "games.test")
    daemon = serve("--tls-cert", certificate, "--tls-key", key)
    connect = read_until(map(os.fsdecode, daemon.process.stdout), "give out").split()[4:8]
    config = write_bot("large.txt", "board 10 100 30\ntreasurePotA 15 5 50\n")
    bot = write_bot("bot/first.py", BOT.replace(
        "return", "assert len(str([turn.setup, turn.state])) > 3 * 16384\n        return"))
    done = run(*client, bot, *connect, "--game", "chutes", "--config",
               config, "--max-rounds", 3, "--against", "random", "--json")
    assert set(verdicts(json.loads(done.stdout))) == {"ok"}, done.stdout


def test_a_certificate_with_the_wrong_key_is_refused(tmp_path):
    certificate, key = make_certificate(tmp_path, "one")[0], make_certificate(tmp_path, "two")[1]
    flags = ["serve", "--listen", "127.0.0.1:0", "--tls-cert", certificate]
    assert "--tls-key" in referee(*flags, status=2).stderr
    assert "a certificate and its key" in referee(*flags, "--tls-key", key, status=2).stderr
