"""Kernels, file systems and Pythons that universities have, each imitated on this one."""

import os
import re
import sys
import sysconfig
import zipfile

import pytest

from harness import bots
from harness.programs import REFEREE, play, referee, run, verdicts

GAME = ("cachex", "--size", 3)

# What WSL2's first process does for mirrored networking.
WITH_A_LISTENER = """
import ctypes, os, platform, struct, sys
libc = ctypes.CDLL(None)
allow_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
libc.prctl(38, 1, 0, 0, 0)
listener = libc.syscall({"x86_64": 317, "aarch64": 277}[platform.machine()], 1, 8,
                        struct.pack("HP", 1, ctypes.addressof(allow_all)))
os.set_inheritable(listener, True)
os.execv(sys.argv[1], sys.argv[1:])
"""


def test_a_landlock_that_refuses_its_own_version_is_used_as_the_one_before(tmp_path):
    """The second call is the first try of a ruleset, after the question for the version."""
    trace = tmp_path / "trace"
    run("strace", "-f", "-v", "-o", trace, "-e", "trace=execve,landlock_create_ruleset", "-e",
        "inject=landlock_create_ruleset:error=EINVAL:when=2", REFEREE, "play", *GAME, "random",
        "random", env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
    claimed = int(re.search(r"RULESET_VERSION\) = (\d+)", trace.read_text())[1])
    assert set(re.findall(r'--landlock[=", ]+(\d+)', trace.read_text())) == {str(claimed - 1)}


def test_under_landlocks_first_version_a_bot_renames_within_its_scratch_folder_alone(write_bot):
    outside = write_bot("outside/kept", "staff's")
    bot = write_bot("ada/bot", bots.program(f"""
        def refused(source, target):
            try:
                os.rename(source, target)
            except OSError:
                return True

        def on_start(message):
            os.chdir(os.environ["TMPDIR"])
            os.makedirs("a/inner")
            os.mkdir("b")
            open("a/draft", "w").close()
            os.rename(os.path.abspath("a/draft"), "b/book")
            os.rename("inner", "b/moved", src_dir_fd=os.open("a", os.O_RDONLY))
            assert sorted(os.listdir("b")) == ["book", "moved"] and refused("a/absent", "b/x")
            os.symlink({str(outside.parent)!r}, "door")
            assert refused("door/kept", "b/stolen") and refused("b/book", "door/kept")
            assert refused("b/book", "../book") and refused({str(outside)!r}, "stolen")
            send(type="ready")
    """))
    record = play(*GAME, bot, "random", env={**os.environ, "REFEREE_LANDLOCK_ABI": "1"})
    assert verdicts(record) == ["ok", "ok"], record["result"]
    assert outside.read_text() == "staff's"


def test_a_run_sweeps_only_what_its_own_machine_abandoned(tmp_path, write_bot):
    ours = tmp_path / "shared/.referee-work-ours"
    theirs = tmp_path / "shared/.referee-work-theirs"
    for folder, machine in ((ours, os.uname().nodename), (theirs, "another-node")):
        (folder / f".made-on-{machine}").mkdir(parents=True)
        os.utime(folder, (0, 0))
    play(*GAME, write_bot("ada", bots.program()), "random",
         env={**os.environ, "TMPDIR": str(ours.parent)})
    assert list(ours.parent.iterdir()) == [theirs]


def test_a_seccomp_listener_that_is_taken_is_not_blamed_on_the_kernel():
    command = (sys.executable, "-c", WITH_A_LISTENER, REFEREE, "play", *GAME, "random", "random")
    said = run(*command).stderr
    assert "networkingMode=NAT" in said and "kernel lacks" not in said
    assert "networkingMode=NAT" in run(*command, "--require-sandbox", status=1).stderr


@pytest.fixture
def spack(tmp_path, write_bot):
    """A numpy that needs one in another prefix, which needs one in a third."""
    def compile_library(path, source, *flags):
        path = tmp_path / "spack" / path
        path.parent.mkdir(parents=True)
        run("cc", "-shared", "-fPIC", "-o", path, write_bot("part.c", source), *flags)
        return path.parent

    def build(has_rpath):
        low = compile_library("low/lib/liblow.so", "int low(void) { return 0; }")
        blas = compile_library("blas/lib/libkitblas.so",
                               "int low(void); int blas(void) { return low(); }",
                               f"-L{low}", "-llow", f"-Wl,-rpath,{low}")
        package = compile_library("numpy/site/numpy/core" + sysconfig.get_config_var("EXT_SUFFIX"),
                                  "int blas(void); int first(void) { return blas(); }", f"-L{blas}",
                                  "-lkitblas", *[f"-Wl,-rpath,{blas}"] * has_rpath)
        (package / "__init__.py").write_text(
            "import ctypes, glob\nfirst = ctypes.CDLL(glob.glob(__path__[0] + '/*.so')[0]).first\n")
        bot = write_bot("class/ada.py", """
            import numpy

            class Bot:
                def choose(self, turn):
                    return turn.legal[numpy.first()]
        """)
        return referee("play", *GAME, bot, "random", "--python", sys.executable, status=None,
                       env={**os.environ, "PYTHONPATH": str(package.parent)})

    return build


def test_a_python_library_finds_its_own_libraries_by_rpath(spack):
    done = spack(has_rpath=True)
    assert done.returncode == 0 and "crash" not in done.stdout, done.stdout + done.stderr


def test_a_library_that_lacks_a_shared_object_is_not_called_missing(spack):
    done = spack(has_rpath=False)
    said = done.stdout + done.stderr
    assert done.returncode == 1 and "libkitblas.so" in said and "pip install" not in said


def test_a_deflate64_zip_gets_a_remedy_that_works(tmp_path):
    archive = tmp_path / "ada.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr("ada.py", bots.program())
    content = bytearray(archive.read_bytes())
    content[8] = content[content.index(b"PK\1\2") + 10] = 9
    archive.write_bytes(content)
    said = referee("play", *GAME, archive, "random", status=2).stderr
    assert "Deflate64" in said and "`unzip`" in said and "make the archive again" not in said
