"""Host one Python bot for one match. describe.py writes the command that starts this."""

import sys

if __name__ == "__main__":
    startup_modules = set(sys.modules)
    sys.path.insert(0, __file__.rpartition("/")[0])
    from referee_adapter.running.main import main

    # Off the path again, so that a bot's `import run` or `import course` never finds ours.
    sys.path[:] = [folder for folder in sys.path if folder != sys.path[0]]
    main(sys.argv[1], startup_modules)
