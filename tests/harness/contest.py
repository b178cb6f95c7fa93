"""A running contest, as its teams and its staff meet it."""

import base64
import json
import signal
import subprocess
from urllib.parse import urlencode

from harness.programs import PATIENCE_SECONDS, REFEREE, assert_no_sanitizer_report
from harness.site import Site
from harness.tournaments import wait_for

ROSTER = """\
name,password,team,role
ann,pw-ann,Owls,
bo,pw-bo,owls,
cy,pw-cy,,
dee,pw-dee,,staff
"""

BOT = """\
class Bot:
    def choose(self, turn):
        print("{name} thinks")
        return {choice}
"""
# For a bot that misbehaves only once it is accepted: a contest's games hide the names.
IS_CHECK = "'seat-' not in str(turn.match.players)"


def bot(choice="turn.legal[0]", name="it"):
    return BOT.format(choice=choice, name=name).encode()


def basic(name, password=None):
    both = f"{name}:{password or 'pw-' + name}".encode()
    return {"Authorization": "Basic " + base64.b64encode(both).decode()}


class Contest:
    def __init__(self, folder, *arguments, under=(), db="c.db"):
        self.folder, self.db = folder, folder / db
        if not (folder / "roster.csv").exists():
            (folder / "roster.csv").write_text(ROSTER)
        command = (*under, REFEREE, "contest", *arguments, "--db", db, "--roster", "roster.csv",
                   "--web", 0, "--jobs", 2)
        with open(folder / "contest.log", "a") as log:
            self.process = subprocess.Popen([str(word) for word in command], cwd=folder, text=True,
                                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                            stderr=log)
        self.site = Site(self.process.stdout.readline() or self.log())

    def log(self):
        return (self.folder / "contest.log").read_text()

    def ask(self, method, who, path, body=None, status=200, **query):
        """`who` is a name, headers, or None for anybody."""
        headers = basic(who) if isinstance(who, str) else who or {}
        path += "?" + urlencode(query) if query else ""
        response, answer = self.site.request(method, path, body, headers)
        assert response.status == status, answer
        is_json = response.getheader("Content-Type") == "application/json"
        return json.loads(answer) if is_json else answer

    def get(self, who, path, **options):
        return self.ask("GET", who, path, **options)

    def post(self, who, path, body=None, **options):
        return self.ask("POST", who, path, body, **options)

    def send(self, who, content, **query):
        query = {"file": "bot.py", **query}
        return self.post(who, "/api/submissions", content, status=202, **query)["submission"]

    def verdict(self, number):
        def judged():
            found = self.get("dee", f"/api/submissions/{number}")
            return found["state"] != "checking" and found
        return wait_for(judged)

    def hand_in(self, who, content, state="accepted", **query):
        found = self.verdict(self.send(who, content, **query))
        assert found["state"] == state, found
        return found

    def standings(self):
        game = self.get(None, "/api/contest")["game"]
        return {row["name"]: row for row in self.get(None, f"/api/standings/{game}")["standings"]}

    def rest(self):
        """The standings, once the ladder has nothing left to learn and has stored all that."""
        def rested():
            staff = self.get("dee", "/api/staff")
            return staff["resting"] and not staff["queue"]
        wait_for(rested)
        self.post("dee", "/api/submissions", status=404, team="cy", **{"from": 10**9})
        wait_for(rested)
        return self.standings()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def close(self, status=0):
        if self.process.returncode is not None:
            return
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            self.process.kill()
        assert_no_sanitizer_report(self.log())
        assert self.process.returncode == status, self.log()
