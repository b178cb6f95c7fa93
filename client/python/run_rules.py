"""Answer for the rules of a game that staff wrote. describe.py writes the command for this.

With a number of playouts after the rules' path, be the house bot `mcts` instead.
"""

import sys

if __name__ == "__main__":
    if len(sys.argv) > 2:
        from referee_adapter.rules.mcts import main
    else:
        from referee_adapter.rules.main import main  # type: ignore[assignment]

    # Off the path, so that the rules' own modules never meet ours.
    del sys.path[0]
    main(*sys.argv[1:])
