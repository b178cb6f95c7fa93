"""How one daemon bears many connections, tight clocks, a stall and a long life."""

import itertools
import json
import signal
import threading
import time
import urllib.error
import urllib.request
from typing import Any

from bench_rig import Rig, counts_of

SPECTATORS = 100
THINK_MS = 20
TURNS_EACH = 50
SESSION_KEPT_SECONDS = 60


def watch(web: str, number: int, is_over: threading.Event, statuses: list[int]) -> None:
    """As the page does: the overview every second, and one match's new frames twice as often."""
    def get(route: str) -> Any:
        try:
            with urllib.request.urlopen(web + route, timeout=60) as response:
                statuses.append(response.status)
                return json.load(response)
        except urllib.error.HTTPError as error:
            statuses.append(error.code)
            return {}

    seen = 0
    for beat in itertools.count():
        if is_over.wait(0.5):
            return
        if beat % 2 == 0:
            get("api/overview")
        seen += len(get(f"api/matches/{number}/frames?from={seen}").get("frames", []))


def crowd(rig: Rig) -> None:
    print(f"5,000 Cachex matches over 10,000 connections, and {SPECTATORS} spectators")
    with rig.daemon("--web", 0) as daemon:
        web = daemon.read_line().split()[-1]
        idle = daemon.megabytes("VmRSS")
        players = rig.start_crowd(daemon, "--game", "cachex", "--tables", 5000, "--think", 400,
                                  "--moves", 300_000)
        is_over = threading.Event()
        statuses: list[int] = []
        spectators = [threading.Thread(target=watch, args=(web, number, is_over, statuses))
                      for number in range(1, SPECTATORS + 1)]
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
              f"matches ended, {counts['errors']} errors")
        print(f"  {statuses.count(200)} of the spectators' {len(statuses)} requests succeeded")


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
            if done == 100_000:
                # The daemon remembers a client that has left, so memory levels off only now.
                print("  (a pause, while the sessions so far expire)", flush=True)
                time.sleep(SESSION_KEPT_SECONDS + 1)
