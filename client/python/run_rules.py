"""Answer for the rules of a game that staff wrote. describe.py writes the command for this."""

import sys

if __name__ == "__main__":
    from referee_adapter.rules.main import main

    # Off the path, so that the rules' own modules never meet ours.
    del sys.path[0]
    main(sys.argv[1])
