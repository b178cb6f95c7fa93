#!/usr/bin/env python3
"""Plays your bot at a remote referee, with nothing to build or install.

BOT is a Python file or folder with a class Bot or the Cachex course's class Player, or a Python
program that speaks the protocol. For any other program that does, put its command last, after --.

The bot is neither confined nor metered: it runs with all your rights, and nothing checks its CPU
time or memory. Only the referee's wall clock applies.
"""

# Keep to Python 3.6's standard library, and to what Windows has. It cannot select() on a pipe, so
# each stream has a thread, and they all report to the main thread through one queue.
import argparse
import base64
import hashlib
import importlib
import importlib.util
import ipaddress
import json
import os
import queue
import random
import re
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, Callable, Dict, List, Optional, Tuple

Message = Dict[str, Any]

LINE_MAX_BYTES = 16384
DETAIL_MAX_CHARACTERS = 1300  # fits a line even if each needs twelve bytes of escapes
PING_SECONDS = 2
SILENCES_UNTIL_DEAD = 3
EXIT_SECONDS = 2
VERDICTS = {"illegal-action", "bad-message", "time", "memory", "crash", "disconnect", "resigned",
            "rule"}
USERS_TO_MEND = {"bad-name", "name-in-use", "bad-password", "unknown-game", "bad-settings",
                 "unknown-bot"}
HINTS = {"name-in-use": " with --name",
         "bad-password": "; give --name, and --password-file or REFEREE_PASSWORD"}
RUN_CLASS = "--run-class"  # how this file calls itself to be a bot's process

inbox: "queue.Queue[Tuple[Callable[..., None], Tuple[Any, ...]]]" = queue.Queue()


class Stop(Exception):
    """Ends the visit, with this exit status."""

    def __init__(self, cause: str, status: int = 1) -> None:
        super().__init__(cause)
        self.status = status


def post(function: Callable[..., None], *arguments: Any) -> None:
    inbox.put((function, arguments))


def spawn(function: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode("ascii") + b"\n"


def decode(line: bytes) -> Optional[Message]:
    with suppress(ValueError, RecursionError):
        message = json.loads(line.decode("utf-8"))
        if isinstance(message, dict) and isinstance(message.get("type"), str):
            return message
    return None


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def say(text: str, stream: IO[str] = sys.stderr) -> None:
    """Others' names must neither steer the terminal nor trip over its encoding."""
    encoding = getattr(stream, "encoding", None) or "ascii"
    stream.write(printable(text).encode(encoding, "replace").decode(encoding) + "\n")
    stream.flush()


def load_class(file: Path) -> Any:
    """Imports the file's folder as a package, so that relative and plain imports both work."""
    folder, name = file.parent, file.parent.name
    sys.path[:0] = [str(folder)]
    sys.path += [str(folder.parent), os.getcwd()]
    if not name.isidentifier() or name in sys.modules or (folder / (name + ".py")).exists():
        name = "guest_bot"
    spec = importlib.util.spec_from_file_location(name, str(folder / "__init__.py"))
    if not spec or not (folder / "__init__.py").exists():
        spec = ModuleSpec(name, None)
    spec.submodule_search_locations = [str(folder)]
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if spec.origin and spec.loader:
        spec.loader.exec_module(module)
    if file.stem != "__init__":
        module = importlib.import_module(f"{name}.{file.stem}")
    if hasattr(getattr(module, "Bot", None), "choose"):
        return module.Bot
    return getattr(module, "Player", None) or module.Bot


def as_action(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def is_json(value: Any) -> bool:
    try:
        return json.dumps(value, allow_nan=False) != "null"
    except (TypeError, ValueError):
        return False


def play_class(file: Path, receive: Callable[[], Message], send: Callable[..., None]) -> None:
    message = receive()
    match = SimpleNamespace(result=None, **{key: message[key] for key in (
        "game", "seat", "players", "settings", "setup", "budget", "seed")})
    is_staffs = "rules" in message
    random.seed(match.seed)
    bot_class = load_class(file)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(match.seed)
    colours = ("red", "blue")
    is_course = match.game == "cachex" and all(hasattr(bot_class, m) for m in ("action", "turn"))
    bot = bot_class(colours[match.seat], match.settings["size"]) if is_course else bot_class()
    # Bound now, so that an attribute such as self.end, set later, hides nothing.
    hooks = {} if is_course else {name: getattr(bot, name, None) for name in ("start", "end")}
    choose = bot.action if is_course else bot.choose
    while True:
        match.state, match.result = message["state"], message.get("result")
        match.events = [dict(e, action=as_action(e.get("action"))) for e in message["events"]]
        for event in match.events:
            if is_course and event["action"]:
                bot.turn(colours[event["seat"]], event["action"])
        hook = hooks.get(message["type"])
        if callable(hook):
            hook(match)
        if message["type"] == "end":
            return
        if message["type"] == "start":
            send(type="ready", legal=not is_course)
        else:
            action = choose() if is_course else choose(SimpleNamespace(
                legal=[as_action(action) for action in message["legal"]], state=match.state,
                events=match.events, number=message["turn"], seat=match.seat,
                settings=match.settings, setup=match.setup, cpu_left_ms=message["cpu_left_ms"],
                wall_left_ms=message["wall_left_ms"], match=match))
            parts = action if isinstance(action, (tuple, list)) else [action]
            is_plain = all(type(part) is int or isinstance(part, str) for part in parts)
            if not (is_json(action) if is_staffs else is_plain) or (
                    is_course and not isinstance(action, tuple)):
                send(type="forfeit", verdict="illegal-action", detail=f"it returned {action!r:.200}"
                     ", which has not the form of an action: use a tuple, and numbers of type int")
                return
            send(type="action", action=action)
        message = receive()


def run_class(file: Path) -> None:
    """The bot's process. The protocol moves to descriptors that no print() or input() uses."""
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def receive() -> Message:
        for message in map(decode, source):
            if message and message["type"] in ("start", "turn", "end"):
                return message
        os._exit(0)

    def send(**message: Any) -> None:
        sink.write(encode(message))
        sink.flush()

    try:
        play_class(file, receive, send)
    except KeyboardInterrupt:
        pass
    except BaseException:  # a sys.exit() in mid-match is a crash too
        text = traceback.format_exc()
        print(text, end="", file=sys.stderr)
        send(type="forfeit", verdict="crash", detail=shorten(text))


def shorten(detail: str) -> str:
    """Keeps the end, where a traceback names its exception."""
    cut = "..." if len(detail) > DETAIL_MAX_CHARACTERS else ""
    return cut + printable(detail.rstrip()[-DETAIL_MAX_CHARACTERS:])


class Match:
    """A bot's process, which hears each event and turn once however often the link drops."""

    def __init__(self, visit: "Visit", start: Message) -> None:
        self.visit = visit
        self.id = start["match"]
        self.events_known = len(start["events"])
        self.missed_events: List[Message] = []
        self.last_turn = None
        self.kept: Dict[str, Message] = {}  # by type, to say again after a resume
        self.is_interrupted = False
        self.awaits_same_turn = False  # the referee has yet to say whether it has the last answer
        self.is_dismissed = False
        self.log_tail = ""
        self.outbox: "queue.Queue[bytes]" = queue.Queue()
        try:
            self.process = subprocess.Popen(
                visit.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=dict(os.environ, PYTHONIOENCODING="utf-8", PYTHONUNBUFFERED="1"))
        except OSError as error:
            visit.send({"type": "forfeit", "detail": "its own machine could not start it"})
            raise Stop(f"cannot start {visit.command[0]}: {error}")
        self.logger = spawn(self.read_log, self.process.stderr)
        spawn(self.read_lines, self.process.stdout)
        spawn(self.write_lines, self.process.stdin)
        self.outbox.put(encode(start))

    def write_lines(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self.outbox.get, b""):
                pipe.write(line)
                pipe.flush()

    def read_log(self, pipe: IO[bytes]) -> None:
        for line in iter(lambda: pipe.readline(LINE_MAX_BYTES), b""):
            text = line.decode("utf-8", "replace").rstrip("\r\n")
            self.log_tail = (self.log_tail + "\n" + text)[-DETAIL_MAX_CHARACTERS // 2:]
            self.visit.note(text)

    def read_lines(self, pipe: IO[bytes]) -> None:
        for line in iter(lambda: pipe.readline(LINE_MAX_BYTES + 2), b""):
            if line.strip() and not self.is_dismissed:
                post(self.on_line, line)
        self.logger.join(EXIT_SECONDS)
        post(self.forfeit, "crash", "it ended before the match did" + self.log_tail)

    def tell_referee(self, message: Message) -> None:
        if not self.is_interrupted:
            self.visit.send(message)

    def forfeit(self, verdict: Any, detail: str) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            self.kept["forfeit"] = dict(type="forfeit", verdict=verdict, detail=shorten(detail))
            self.tell_referee(self.kept["forfeit"])

    def on_line(self, line: bytes) -> None:
        message = decode(line) or {"type": None}
        kind = message["type"]
        if self.is_dismissed or kind == "pong":
            return
        if kind == "ping":
            self.outbox.put(encode({"type": "pong"}))
        elif kind == "forfeit":
            self.forfeit(message.get("verdict"), str(message.get("detail") or ""))
        elif kind == "ready":
            self.kept["ready"] = message
            self.tell_referee(message)
        elif kind == "action":
            # Named, so that an answer which is overtaken by the end is ignored and not refused.
            is_open = "action" not in self.kept and self.last_turn is not None
            named = {"match": self.id, "turn": self.last_turn if is_open else None}
            message.update({k: v for k, v in named.items() if message.get(k) is None})
            if is_open and message["turn"] == self.last_turn:
                self.kept["action"] = message
            if not (self.awaits_same_turn and self.kept.get("action") is message):
                self.tell_referee(message)
        else:
            self.forfeit("bad-message", f"it wrote {line.strip()[:200]!r}, which is no message "
                         "for a bot to send; a program's own prints belong on standard error")

    def resume(self, start: Message) -> None:
        self.missed_events += start["events"][self.events_known:]
        self.events_known = len(start["events"])
        self.is_interrupted, self.awaits_same_turn = False, True
        for kind in ("ready", "forfeit"):
            if kind in self.kept:
                self.tell_referee(self.kept[kind])

    def pass_on(self, message: Message) -> None:
        if message["type"] == "turn":
            self.awaits_same_turn = False
            if message["turn"] == self.last_turn:
                if "action" in self.kept:
                    self.tell_referee(self.kept["action"])
                return
            self.last_turn = message["turn"]
            self.kept.pop("action", None)
        if "events" in message:
            self.events_known += len(message["events"])
            message = dict(message, events=self.missed_events + message["events"])
            self.missed_events = []
        if not self.is_dismissed:
            self.outbox.put(encode(message))
        self.is_dismissed |= message["type"] == "error"

    def close(self) -> None:
        self.is_dismissed = True
        self.outbox.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(EXIT_SECONDS)
        finally:
            self.process.kill()
            self.process.wait()
            self.logger.join(EXIT_SECONDS)


def der_parts(der: bytes) -> List[bytes]:
    """The members of a DER sequence, each with its header."""
    def measure(at: int) -> Tuple[int, int]:
        extra = max(der[at + 1] - 128, 0)
        start = at + 2 + extra
        return start, start + (int.from_bytes(der[at + 2:start], "big") if extra else der[at + 1])

    parts = []
    at, end = measure(0)
    while at < end:
        parts.append(der[at:measure(at)[1]])
        at += len(parts[-1])
    return parts


def fingerprint_of(certificate: bytes) -> str:
    fields = der_parts(der_parts(certificate)[0])
    public_key = fields[6 if fields[0][0] == 0xA0 else 5]  # the first, a version, is optional
    return "sha256//" + base64.b64encode(hashlib.sha256(public_key).digest()).decode()


class TlsSocket(socket.socket):
    """Unlike ssl.SSLSocket, it may be read in one thread while another writes."""

    def shake_hands(self, host: str, fingerprint: Optional[str]) -> None:
        context = ssl.create_default_context()
        if fingerprint:
            context.check_hostname = False
            context.verify_mode = ssl.CERT_NONE
        self.lock, self.incoming, self.outgoing = threading.Lock(), ssl.MemoryBIO(), ssl.MemoryBIO()
        self.tls = context.wrap_bio(self.incoming, self.outgoing, server_hostname=host)
        self.complete(self.tls.do_handshake)
        if fingerprint and fingerprint != fingerprint_of(self.tls.getpeercert(True) or b""):
            raise Stop("what answers there has another fingerprint, so nothing was sent to it; "
                       "ask the host for the right --connect and --fingerprint", 2)

    def complete(self, step: Callable[[], Any]) -> Any:
        while True:
            with self.lock, suppress(ssl.SSLWantReadError):
                try:
                    return step()
                finally:
                    if self.outgoing.pending:
                        super().sendall(self.outgoing.read())
            data = super().recv(1 << 16)
            if not data:
                raise ConnectionResetError("it hung up")
            with self.lock:
                self.incoming.write(data)

    def recv(self, size: int, flags: int = 0) -> bytes:
        return bytes(self.complete(lambda: self.tls.read(size)))

    def sendall(self, data: Any, flags: int = 0) -> None:
        self.complete(lambda: self.tls.write(data))


def secure(link: socket.socket, flags: argparse.Namespace) -> socket.socket:
    """Encrypts if there is a fingerprint, or a password for another machine."""
    is_local = ipaddress.ip_address(link.getpeername()[0].split("%")[0]).is_loopback
    if not flags.fingerprint and (flags.password is None or flags.no_tls or is_local):
        return link
    host, timeout = flags.connect[0], link.gettimeout()
    secured = TlsSocket(link.family, link.type, link.proto, link.detach())
    secured.settimeout(timeout)
    try:
        secured.shake_hands(host, flags.fingerprint)
    except (ssl.SSLError, ssl.CertificateError) as error:
        if isinstance(error, ssl.CertificateError) or "CERTIFICATE_VERIFY" in str(error):
            raise Stop(f"this system does not trust the certificate of {host}, so nothing was sent "
                       "to it; add the --fingerprint that the referee prints", 2)
        raise OSError("it is full, or does not encrypt, so nothing was sent to it; leave out the "
                      "password if it needs none, or add --no-tls to send it in the clear")
    return secured


class Visit:
    """The link to the referee, through all its connections and matches."""

    def __init__(self, flags: argparse.Namespace, command: List[str], join: Message) -> None:
        self.flags, self.command, self.join = flags, command, join
        self.link: Optional[socket.socket] = None
        self.session: Optional[str] = None
        self.is_welcome = self.was_welcomed = self.is_tournament = False
        self.lost_at = 0.0
        self.match: Optional[Match] = None
        self.last_match = None
        self.games_played = 0

    def run(self) -> None:
        try:
            while True:
                if self.was_welcomed and not self.is_welcome:
                    self.check_patience()
                if not self.link:
                    self.connect()
                with suppress(queue.Empty):
                    function, arguments = inbox.get(timeout=0.25)  # or Windows misses Ctrl-C
                    function(*arguments)
        except KeyboardInterrupt:
            if self.match:  # so that the others need not wait out the grace period
                self.match.forfeit("resigned", "its guest.py was stopped")
            raise Stop("stopped")
        finally:
            self.leave_match()

    def note(self, text: str) -> None:
        if not self.flags.quiet:
            say(text)

    def check_patience(self) -> None:
        usual = 600 if self.is_tournament else 40  # a tournament's referee may be started again
        patience = usual if self.flags.reconnect is None else self.flags.reconnect
        if time.monotonic() - self.lost_at > patience:
            raise Stop("the connection to the referee was lost, and did not come back within "
                       f"{patience:g} s")

    def connect(self) -> None:
        try:
            link = socket.create_connection(self.flags.connect, 2 if self.was_welcomed else 10)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = secure(link, self.flags)
        except (OSError, UnicodeError) as error:
            if self.was_welcomed:
                return
            host, port = self.flags.connect
            raise Stop(f"cannot connect to {host}:{port}: {error}; is the referee running there?")
        link.settimeout(PING_SECONDS)
        self.link = link
        spawn(self.read_lines, link)
        self.say_hello()

    def read_lines(self, link: socket.socket) -> None:
        """Counts timeouts and not time, so that a laptop that has slept does not blame the link."""
        pending, silences = b"", 0
        while silences < SILENCES_UNTIL_DEAD:
            try:
                data = link.recv(1 << 16)
            except socket.timeout:
                silences += 1
                post(self.send, {"type": "ping"})
                continue
            except OSError:
                break
            if not data:
                break
            silences = 0
            *lines, pending = (pending + data).split(b"\n")
            for line in filter(bytes.strip, lines):
                post(self.on_line, link, line)
        post(self.lose, link, "the connection to the referee was lost")
        post(link.close)

    def lose(self, link: Optional[socket.socket], cause: str) -> None:
        if not link or link is not self.link:
            return
        if not self.was_welcomed:
            raise Stop(cause)
        if self.is_welcome:
            self.note(cause + "; connecting again")
            self.lost_at = time.monotonic()
        else:
            time.sleep(0.25)  # what takes connections only to close them is not to be flooded
        self.link, self.is_welcome = None, False
        with suppress(OSError):
            link.shutdown(socket.SHUT_RDWR)

    def send(self, message: Message) -> None:
        if self.link and (self.is_welcome or message["type"] in ("hello", "pong")):
            try:
                self.link.sendall(encode(message))
            except OSError:  # the reader reports the loss, after any refusal that explains it
                with suppress(OSError):
                    self.link.shutdown(socket.SHUT_WR)

    def say_hello(self) -> None:
        proof = {"session": self.session} if self.session else {"password": self.flags.password}
        self.send({"type": "hello", "protocol": 1, "name": self.flags.name, **proof})

    def leave_match(self) -> None:
        match, self.match = self.match, None
        if match:
            match.close()

    def on_line(self, link: socket.socket, line: bytes) -> None:
        if link is not self.link:
            return
        message = decode(line)
        if not message:
            raise Stop("what answers there is not a referee; check the address in --connect")
        kind = message["type"]
        if kind == "ping":
            self.send({"type": "pong"})
        elif kind == "waiting":
            self.note(message.get("paused") or f"waiting for {message['needs']} more to join")
        elif kind == "turn" and self.match:
            self.match.pass_on(message)
        elif kind in ("welcome", "start", "end", "error"):
            getattr(self, "on_" + kind)(message)

    def on_welcome(self, message: Message) -> None:
        is_resumed = self.session is not None
        if self.was_welcomed:
            self.note("connected again")
        self.session, self.is_tournament = message["session"], bool(message.get("tournament"))
        self.is_welcome = self.was_welcomed = True
        if self.match and is_resumed:
            self.match.is_interrupted = True
            return
        if self.match and not self.is_tournament:
            raise Stop("the connection to the referee was lost, and the match with it")
        self.leave_match()
        if self.is_tournament and not is_resumed:
            self.note("waiting for the tournament's next match")
        self.send(self.join)

    def on_start(self, message: Message) -> None:
        if self.match and self.match.id == message["match"] and message.get("resumed"):
            self.match.resume(message)
        else:
            self.leave_match()
            self.match = Match(self, message)

    def on_end(self, message: Message) -> None:
        if self.match:
            self.match.pass_on(message)
        elif message["match"] == self.last_match:
            return  # repeated after a resume, in case it was missed
        self.last_match = message["match"]
        self.leave_match()
        result = message["result"]
        say(json.dumps(message) if self.flags.json else describe(message, self.flags.quiet),
            sys.stdout)
        if result["reason"] != "void":
            self.games_played += 1
        elif not self.is_tournament:
            raise Stop(f"the match is void: {result.get('detail')}")
        if self.games_played == (self.flags.games or (None if self.is_tournament else 1)):
            raise Stop("", 0)
        self.send(self.join)

    def on_error(self, message: Message) -> None:
        code = message["code"]
        if code == "unknown-session" and self.session:
            self.session = None
            self.say_hello()
        elif code in ("shutting-down", "name-in-use") and self.is_tournament:
            # Our own last connection may still hold the name.
            self.lose(self.link, "the tournament's referee was stopped")
        elif code == "tournament-over":
            raise Stop("", 0)
        elif code in VERDICTS and self.match:
            self.match.pass_on(message)
        # A join is repeated after a resume, and the bot's last words may have crossed the end.
        elif code != "already-joined" and not (code in VERDICTS and self.last_match):
            raise Stop(f"the referee refused ({code}): {message['message']}{HINTS.get(code, '')}",
                       2 if code in USERS_TO_MEND else 1)


def describe(end: Message, is_brief: bool) -> str:
    seats = sorted(end["result"]["seats"], key=lambda seat: int(seat["rank"]))
    places = [f"{seat['rank']}. {seat['name']} ({seat['score']})" for seat in seats]
    faults = [f"\n{seat['name']}: {seat['verdict']}: {seat.get('detail', '')}" for seat in seats
              if seat["verdict"] != "ok" and not is_brief]
    return f"{end.get('summary', 'Result')}: {', '.join(places)}{''.join(faults)}"


def command_for(bot: Path) -> List[str]:
    """Tells a class from a program by its text, since importing a program would run it."""
    classes, programs = [], []
    for file in sorted(bot.glob("*.py")) if bot.is_dir() else [bot]:
        if file.suffix != ".py" or file.samefile(__file__):
            continue
        text = file.read_bytes()
        is_entrance = file == bot or file.stem == "__init__"
        if re.search(rb"stdin|input\(", text) and re.search(rb"""["']ready\\?["']""", text):
            programs.append(file)
        elif re.search(rb"\b(Bot|Player)\b|import \*" if is_entrance else
                       rb"(?m)^class (Bot|Player)\b", text):
            classes.append(file)
    imports = b"\n".join(line for file in programs for line in file.read_bytes().splitlines()
                         if b"import" in line)
    unused = [file for file in classes  # a class that a program imports is a part of that program
              if not re.search(rb"\b%s\b" % re.escape(os.fsencode(file.stem)), imports)]
    found = [file for file in classes if file.stem == "__init__"] or programs + unused
    if len(found) > 1:
        raise Stop(f"{bot} holds several bots; name one: {', '.join(map(str, found))}", 2)
    if not found:
        raise Stop(f"{bot} has no Python file with a class Bot or Player. Unpack an archive first; "
                   "for a program, put its command after --", 2)
    runner = [] if found[0] in programs else [os.path.abspath(__file__), RUN_CLASS]
    return [sys.executable, *runner, str(found[0])]


def read_text(path: str) -> str:
    data = Path(path).read_bytes()  # PowerShell's `>` writes UTF-16, and Notepad may add a mark
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig", "replace")


def setting_value(word: str) -> Any:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(word)
    return word


def address(text: str) -> Tuple[str, int]:
    found = re.fullmatch(r"(?:\[(.+)\]|([^:]+))(?::(\d+))?", text)
    if not found or not 0 < int(found[3] or 7420) < 65536:
        raise ValueError(text)
    return found[1] or found[2], int(found[3] or 7420)


def fingerprint(text: str) -> str:
    if not re.fullmatch(r"sha256//.{44}", text):
        raise ValueError(text)
    return text


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def plan_visit(words: List[str]) -> Visit:
    parser = argparse.ArgumentParser(
        usage="%(prog)s BOT --connect HOST:PORT --game GAME [OPTION]...", description=__doc__,
        epilog="Any other --NAME VALUE is a setting of the game, which the referee checks.",
        formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    add = parser.add_argument
    add("bot", nargs="?", help=argparse.SUPPRESS)
    add("--connect", metavar="HOST:PORT", type=address, required=True, help="the referee")
    add("--game", required=True, help="the game to join")
    add("--name", help="the name to play under (default: the bot's)")
    secret = parser.add_mutually_exclusive_group().add_argument
    secret("--password", metavar="TEXT", help="for a roster; $REFEREE_PASSWORD is more private",
           default=os.environ.pop("REFEREE_PASSWORD", None))
    secret("--password-file", metavar="FILE", help="the same, from a file's first line")
    tls = parser.add_mutually_exclusive_group().add_argument
    tls("--fingerprint", metavar="HASH", type=fingerprint,
        help="encrypt, and talk only to the referee that prints this fingerprint")
    tls("--no-tls", action="store_true", help="send the password in the clear to another machine")
    add("--reconnect", metavar="SECONDS", type=float,
        help="how long to try again after a drop (default 40, or 600 in a tournament)")
    add("--table", metavar="NAME", help="meet only those who name the same table")
    add("--against", metavar="BOT", action="append", help="a house bot for the other seats")
    add("--seat", metavar="N", type=int, help="with --against: the seat to take, from 0")
    add("--untimed", action="store_true", help="sit at a table without clocks")
    add("--games", metavar="N", type=count, help="default: one, or all of a tournament's")
    add("--config", metavar="FILE", help="settings, as lines of a keyword and its numbers")
    add("-q", "--quiet", action="store_true", help="one line a match, and none of the bot's")
    add("--json", action="store_true", help="print each match's `end` message")
    cut = words.index("--") if "--" in words else len(words)
    words, command = words[:cut], words[cut + 1:]
    for flag in {word.split("=")[0] for word in words if re.match(r"--\w", word)}:
        with suppress(argparse.ArgumentError):  # it is one of the above
            add(flag, dest="=" + flag[2:], type=setting_value, help=argparse.SUPPRESS)
    flags = parser.parse_args(words)
    if bool(flags.bot) == bool(command):
        parser.error("name one bot, or give a command after --")

    settings = {k[1:].replace("-", "_"): v for k, v in vars(flags).items() if k[0] == "="}
    if flags.password_file:
        flags.password = (read_text(flags.password_file).splitlines() or [""])[0]
    if command:
        bot, program = Path(command[-1]), shutil.which(command[0])
        if not program:
            raise Stop(f"cannot find the program {command[0]}", 2)
        command[0] = program
    else:
        dotted = re.sub(r"\b\.\b", "/", flags.bot)  # the course names a bot as a module
        paths = [path for path in (flags.bot, dotted, dotted + ".py") if os.path.exists(path)]
        if not paths:
            raise Stop(f"there is no file or folder {flags.bot}", 2)
        bot = Path(paths[0]).resolve()
        command = command_for(bot)
    flags.name = flags.name or bot.stem[:64]
    join = {key: getattr(flags, key) for key in ("game", "table", "against", "seat", "untimed")}
    config = flags.config and read_text(flags.config)
    return Visit(flags, command, dict(join, type="join", settings=settings, config=config))


def main(words: List[str]) -> int:
    try:
        if words[:1] == [RUN_CLASS]:
            run_class(Path(words[1]))
        else:
            plan_visit(words).run()
    except (Stop, OSError) as error:
        if str(error):
            say(f"guest.py: {error}")
        return error.status if isinstance(error, Stop) else 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
