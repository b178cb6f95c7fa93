"""The page behind a proxy: a real nginx, with the lines that the manual shows."""

import contextlib
import http.client
import json
import os
import re
import socket
import ssl

import pytest
from harness.contest import Contest, bot
from harness.network import make_certificate, started
from harness.programs import PATIENCE_SECONDS, ROOT, referee, run
from harness.site import AS_JSON, Site
from harness.tournaments import wait_for

NGINX = os.environ.get("REFEREE_TEST_NGINX", "/usr/sbin/nginx")
CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{
        listen 127.0.0.1:{secure} ssl; listen 127.0.0.1:{plain};
        ssl_certificate {certificate}; ssl_certificate_key {key};
        {location}
        location /bare/ {{ proxy_pass http://127.0.0.1:8080/; }}
    }}
}}
"""


@pytest.fixture
def roster(write_bot):
    return write_bot("roster.csv", "name,password\nada,ada-secret\nbob,bob-secret\n")


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Visitor(Site):
    def __init__(self, port, source, prefix="/games", certificate=None):
        self.port, self.source, self.prefix, self.certificate = port, source, prefix, certificate

    def _open(self):
        options = {"timeout": PATIENCE_SECONDS, "source_address": (self.source, 0)}
        kind, origin = http.client.HTTPConnection, f"http://localhost:{self.port}"
        if self.certificate:
            kind, origin = http.client.HTTPSConnection, f"https://localhost:{self.port}"
            options["context"] = ssl.create_default_context(cafile=self.certificate)
        connection = kind("localhost", self.port, **options)
        send = connection.request
        claims = {"X-Forwarded-For": "192.0.2.99"}
        if self.prefix == "/games":
            claims["X-Forwarded-Proto"] = "https"
        if self.certificate:
            claims["Origin"] = origin
        connection.request = lambda method, path, body=None, headers={}: send(
            method, self.prefix + path, body, {**headers, **claims})
        return contextlib.closing(connection)


class Proxy:
    def __init__(self, folder):
        self.folder = folder
        self.secure, self.plain = free_ports()
        self.certificate, self.key = make_certificate(folder, "localhost")
        self.url = f"https://localhost:{self.secure}/games/"

    @contextlib.contextmanager
    def passing_to(self, port):
        location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/lan.md").read_text(), re.S)[1]
        config = self.folder / "nginx.conf"
        text = CONFIG.format(location=location, **vars(self))
        config.write_text(text.replace(":8080/", f":{port}/"))
        with started(NGINX, "-p", self.folder, "-c", config, "-e", "stderr"):
            wait_for(lambda: is_listening(self.plain))
            yield


@pytest.fixture
def proxy(tmp_path):
    if not os.path.exists(NGINX):
        pytest.skip("there is no nginx: set REFEREE_TEST_NGINX")
    return Proxy(tmp_path)


@pytest.mark.slow
def test_a_contest_behind_nginx(proxy, tmp_path):
    def curl(*words):
        return json.loads(run("curl", "--noproxy", "*", "-sS", "--cacert", proxy.certificate,
                              *words, cwd=tmp_path).stdout)

    (tmp_path / "bot.py").write_bytes(bot() + b"#" * (2 << 20))  # over nginx's usual limit
    with contextlib.closing(Contest(tmp_path, "cachex", "--public-url", proxy.url)) as contest:
        with proxy.passing_to(contest.site.port):
            curl("-u", "cy:pw-cy", "-c", "cookies", "-X", "POST", proxy.url + "api/session")
            assert "\t/games/api" in (tmp_path / "cookies").read_text()
            sent = curl("-b", "cookies", "--data-binary", "@bot.py",
                        proxy.url + "api/submissions?file=bot.py")
            assert contest.verdict(sent["submission"])["playing"]
            exposed = curl("-u", "cy:pw-cy", f"http://localhost:{proxy.plain}/games/api/team")
            assert "https" in exposed["error"]


@pytest.mark.slow
def test_behind_nginx(serve, roster, proxy):
    daemon = serve("--web", 0, "--roster", roster, "--max-per-address", 1,
                   "--public-url", proxy.url)
    ada, bob = (Visitor(proxy.secure, f"127.0.0.{n}", certificate=proxy.certificate)
                for n in (2, 3))
    with proxy.passing_to(Site.of(daemon).port):
        assert b'src="page.js"' in ada.request("GET", "/")[1]
        with ada.channel() as first, ada.channel() as second, bob.channel() as other:
            first.hello("ada", password="ada-secret")  # its answer comes on a stream that is open
            assert second.receive()["code"] == "limit"
            other.hello("bob", password="bob-secret")
            for prefix in ("/games", "/bare"):
                exposed = Visitor(proxy.plain, "127.0.0.4", prefix)
                assert exposed.get("/api/overview")["play"]["roster"]
                for path in ("/api/channels", first.path):
                    assert "https" in exposed.post(path, "{}", status=403)["error"]
    log = daemon.stop()
    assert "ada connected from 127.0.0.2" in log and "bob connected from 127.0.0.3" in log


def test_forwarding_is_believed_only_with_a_public_url(serve, roster):
    def status(site, path="/api/channels", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return site.request("POST", path, "{}", {**AS_JSON, **headers})[0].status

    direct = Site.of(serve("--web", 0, "--roster", roster))
    assert status(direct) == 200 and status(direct, X_Forwarded_Proto="https") == 403
    site = Site.of(serve("--web", 0, "--roster", roster,
                         "--public-url", "https://Games.test:443/cup"))
    assert status(site) == 200 and status(site, Host="games.test") == 403
    assert status(site, X_Forwarded_Proto="https, http") == 403
    for origin, expected in [("https://games.test", 200), ("https://other.test", 403)]:
        assert status(site, "/cup/api/channels", X_Forwarded_Proto="https",
                      Origin=origin) == expected


@pytest.mark.parametrize("url", ["games.test", "https://", "https://games.test/?a"])
def test_a_public_url_must_be_whole(url):
    assert "give an address such as" in referee("serve", "--public-url", url, status=2).stderr
