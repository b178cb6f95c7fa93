"""The Python adapter: `intake` reads an entry once, and `running` hosts it for each match."""

import os

ADAPTER_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
COURSE_FOLDER = os.path.join(ADAPTER_FOLDER, "course")
