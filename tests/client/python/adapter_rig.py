"""Stands in for the C host: describes an entry, starts it on a socket, and talks to it."""

import json
import os
import socket
import subprocess
import tempfile
import textwrap
from pathlib import Path

ADAPTER = Path(__file__).resolve().parents[3] / "client" / "python"
PATIENCE_S = 60


def course_bot(action='return ("PLACE", 0, 1)', top="", turn="pass", name="Player"):
    """The source of a course bot, from the bodies of its methods and the code above it."""
    def body(code):
        return textwrap.indent(textwrap.dedent(code).strip(), " " * 8)

    return (f"{textwrap.dedent(top)}\n"
            f"class {name}:\n"
            "    def __init__(self, player, n):\n"
            "        self.colour, self.n = player, n\n"
            f"    def action(self):\n{body(action)}\n"
            f"    def turn(self, player, action):\n{body(turn)}\n")


def class_bot(body="return turn.legal[0]", name="Bot"):
    return f"class {name}:\n    def choose(self, turn):\n        {body}\n"


def program(action="[]", top=""):
    return textwrap.dedent(top) + textwrap.dedent(f"""
        import json, sys
        if __name__ == "__main__":
            for line in sys.stdin:
                message = json.loads(line)
                if message["type"] == "start":
                    print(json.dumps({{"type": "ready"}}), flush=True)
                elif message["type"] == "turn":
                    print(json.dumps({{"type": "action", "action": {action}}}), flush=True)
                else:
                    break
        """)


class Match:
    def __init__(self, description, scratch):
        environment = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LANG": "C.UTF-8",
                       "HOME": scratch, "TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1",
                       "OMP_NUM_THREADS": "1", **description["environment"]}
        self._log = Path(scratch, "log")
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(PATIENCE_S)
        self._lines = self.socket.makefile("rb")
        with theirs, self._log.open("wb") as log:
            self.process = subprocess.Popen(
                description["command"], cwd=description["folder"], env=environment,
                stdin=theirs, stdout=theirs, stderr=log)
        self.greeting = self.receive()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self):
        self.line = self._lines.readline()
        return json.loads(self.line) if self.line else None

    def start(self, seat=0, seed=7, events=()):
        self.send(type="start", protocol=1, game="cachex", seat=seat, settings={"size": 5},
                  seed=seed, events=list(events), players=["a", "b"], setup={}, budget={}, state={})
        return self.receive()

    def turn(self, number=1, events=()):
        self.send(type="turn", turn=number, events=list(events), state={}, cpu_left_ms=None,
                  wall_left_ms=None, legal=[["PLACE", 3, 3], ["STEAL"]])
        return self.receive()

    def end(self, events=()):
        self.send(type="end", events=list(events))
        answer = self.receive()
        self.process.wait(PATIENCE_S)
        return answer

    def first_answer(self, **start):
        """The first action, or the forfeit that came instead."""
        assert self.greeting["type"] == "loaded", self.greeting
        answer = self.start(**start)
        return self.turn() if answer["type"] == "ready" else answer

    def hang_up(self):
        self._lines.close()
        self.socket.close()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()


class Rig:
    def __init__(self, python, folder):
        self.python = python
        self.root = Path(folder).resolve()
        self.entry = self.root / "my entry"
        self._matches = []

    def write(self, files, under=None):
        for name, text in files.items():
            path = (under or self.entry) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def ask(self, *options, path="", game="cachex", cwd=None, env=None):
        command = [self.python, str(ADAPTER / "describe.py"), "--game", game, *options]
        if "--module" not in options:
            command += ["--path", str(self.entry / path)]
        output = subprocess.check_output(command, cwd=str(cwd or self.root), timeout=PATIENCE_S,
                                         env={**os.environ, **(env or {})})
        return json.loads(output)

    def describe(self, *options, path="", **context):
        """Of the entry's one bot, or of its class that `--class` names."""
        if "--module" in options:
            return self.ask(*options, **context)
        listing = self.ask("--list", *options, path=path, **context)
        ranks = ["member"] if "--class" in options else ["bot", "guess"]
        found = [[bot for bot in listing.get("bots", []) if bot["rank"] == rank] for rank in ranks]
        if not any(found):
            return {"error": listing.get("reason"), **listing}
        [bot] = next(filter(None, found))
        file = os.path.relpath(bot["file"], str(self.entry / path))
        return self.ask(*options, "--file", "" if file == "." else file, "--class", bot["member"],
                        path=path, **context)

    def launch(self, description):
        assert "error" not in description, description
        self._matches.append(Match(description, tempfile.mkdtemp(dir=str(self.root))))
        return self._matches[-1]

    def host(self, code):
        """A match for a bot of one file."""
        self.write({"solo.py": code})
        return self.launch(self.describe(path="solo.py"))

    def action_of(self, description):
        answer = self.launch(description).first_answer()
        assert answer["type"] == "action", answer
        return answer["action"]

    def make_venv(self, folder):
        """Use a new, empty virtualenv from now on. Returns its site-packages."""
        subprocess.check_call([self.python, "-m", "venv", "--without-pip", str(folder)])
        self.python = str(folder / "bin" / "python")
        return next(folder.glob("lib/python*/site-packages"))

    def close(self):
        for match in self._matches:
            match.close()
