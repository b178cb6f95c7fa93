"""How one daemon bears many connections, tight clocks, a stall and a long life."""

import contextlib
import json
import signal
import threading
import time
import urllib.request

from bench_rig import Rig, counts_of

SPECTATORS = 100
THINK_MS = 20
TURNS_EACH = 50


def watch(web: str, path: str, is_over: threading.Event, answers: list[int]) -> None:
    """As the page does: the overview, and the newest frames of one live match."""
    def get(route: str) -> dict[str, list[dict[str, object]]]:
        with urllib.request.urlopen(web + route, timeout=60) as response:
            answers.append(response.status)
            answer: dict[str, list[dict[str, object]]] = json.load(response)
            return answer

    while not is_over.wait(0.5):
        with contextlib.suppress(OSError):
            get(path)


def crowd(rig: Rig) -> None:
    print(f"5,000 Cachex matches over 10,000 connections, and {SPECTATORS} spectators")
    with rig.daemon("--web", 0) as daemon:
        web = daemon.read_line().split()[-1]
        idle = daemon.megabytes("VmRSS")
        players = rig.start_crowd(daemon, "--game", "cachex", "--tables", 5000, "--think", 400,
                                  "--moves", 300_000)
        is_over = threading.Event()
        answers: list[int] = []
        spectators = [threading.Thread(target=watch, args=(web, "api/overview", is_over, answers))
                      for _ in range(SPECTATORS)]
        for spectator in spectators:
            spectator.start()
        most_descriptors = 0
        while players.poll() is None:
            most_descriptors = max(most_descriptors, daemon.descriptors())
            time.sleep(2)
        is_over.set()
        for spectator in spectators:
            spectator.join()
        counts = counts_of(players)
        print(f"  {daemon.megabytes('VmHWM'):.0f} MB at the peak ({idle:.0f} MB idle), "
              f"{most_descriptors} descriptors; {counts['moves']} moves, {counts['matches']} "
              f"matches ended, {counts['errors']} errors; {len(answers)} answers to spectators")


def clocks(rig: Rig) -> None:
    wall = 5 * THINK_MS * TURNS_EACH / 1000
    print(f"128 matches at once, {TURNS_EACH} answers of {THINK_MS} ms each, --wall {wall:g} "
          "--lag 0")
    for stops in (0, 3):
        with rig.daemon("--wall", wall, "--lag", 0) as daemon:
            players = rig.start_crowd(daemon, "--game", "goats", "--first", "--tables", 128,
                                      "--settings", json.dumps({"max_rounds": TURNS_EACH}),
                                      "--think", THINK_MS, "--matches", 384)
            for _ in range(stops):
                time.sleep(0.5)
                daemon.process.send_signal(signal.SIGSTOP)
                time.sleep(2)
                daemon.process.send_signal(signal.SIGCONT)
            counts = counts_of(players)
        print(f"  stopped {stops} times for 2 s: {counts['errors']} forfeits in "
              f"{counts['matches']} matches")


def soak(rig: Rig) -> None:
    print("200,000 matches of size 3 Cachex, 64 at once, with new clients for each 20,000")
    with rig.daemon("--grace", 0) as daemon:
        for done in range(20_000, 200_001, 20_000):
            counts = rig.crowd(daemon, "--game", "cachex", "--settings", '{"size":3}',
                               "--tables", 64, "--matches", 20_000)
            time.sleep(0.2)
            print(f"  after {done:7,}: {daemon.megabytes('VmRSS'):5.2f} MB, "
                  f"{daemon.descriptors()} descriptors, {counts['errors']} errors", flush=True)
