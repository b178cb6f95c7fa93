import functools
import os
import subprocess
import sys

import pytest

from adapter_rig import Rig


@pytest.fixture(params=["current", pytest.param("3.6", marks=pytest.mark.slow)])
def rig(request, tmp_path):
    python = sys.executable
    if request.param == "3.6":
        python = os.environ.get("REFEREE_TEST_PYTHON36")
        if not python:
            pytest.skip("REFEREE_TEST_PYTHON36 does not name a Python 3.6")
    made = Rig(python, tmp_path)
    yield made
    made.close()


@functools.lru_cache(maxsize=None)
def has_course_libraries(python):
    return subprocess.call([python, "-c", "import numpy, scipy"], stderr=subprocess.DEVNULL) == 0


@pytest.fixture
def numpy_rig(rig):
    if not has_course_libraries(rig.python):
        pytest.skip(f"{rig.python} lacks numpy or scipy")
    return rig
