"""One match, in two stages.

First the libraries load, and `loaded` tells the host to take its baselines and tighten the
confinement. The bot's own code is touched only once `start` has come, so all of it is metered.
A failure in the first stage is the machine's, and is reported as `unable`.
"""

import gc
from typing import Set

from ..plan import decode
from . import libraries, streams
from .channel import Channel
from .importer import Importer


def main(encoded_plan: str, startup_modules: Set[str]) -> None:
    channel = Channel()
    streams.send_output_to_log()
    try:
        plan = decode(encoded_plan)
        if plan.kind == "program":
            from .program import play
        else:
            from .classes import play
        importer = Importer(plan, channel, startup_modules)
        loaded = libraries.preload(plan)
        importer.wrapper = libraries.load_wrapper(plan)
        lacking = libraries.find_lacking(plan)
    except libraries.Missing as missing:
        channel.finish({"type": "unable", "detail": str(missing)})
    except Exception as error:
        channel.finish({"type": "unable", "detail": f"the Python adapter failed: {error!a}"[:1000]})

    importer.reported.update(loaded)
    importer.lacking.update(lacking)
    # Otherwise every full collection walks the libraries' objects, on the bot's clock.
    if hasattr(gc, "freeze"):
        gc.freeze()
    streams.flush_log()
    channel.send({"type": "loaded", "libraries": loaded, "lacking": lacking})
    play(plan, channel, importer)
