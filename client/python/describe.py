"""Say how to start a Python entry, as one JSON object, without running any of its code."""

import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x03060000:
        print('{"error":"Python bots need Python 3.6 or later: name one with --python PATH",'
              '"fault":"machine"}')
        sys.exit(0)
    sys.dont_write_bytecode = True
    # PYTHONPATH may lead to an entry, whose ast.py or json.py must not stand in for the real one.
    here = os.path.dirname(os.path.realpath(__file__))
    search_path = [folder for folder in sys.path if folder != here]
    sys.path[:] = [here, os.path.dirname(os.__file__)]
    sys.path += [folder for folder in search_path if folder.endswith("lib-dynload")]

    from referee_adapter.intake.main import main
    main(sys.argv[1:], search_path)
