"""An archive that escapes its folder, or unpacks past a limit, is refused."""

import io
import tarfile
import zipfile

import pytest

from harness import bots

pytest_plugins = ["harness.stage"]


def member(name, content=b"", **fields):
    info = tarfile.TarInfo(str(name))
    info.size = len(content)
    for key, value in fields.items():
        setattr(info, key, value)
    return info, io.BytesIO(content)


def link(name, target, kind=tarfile.SYMTYPE):
    return member(name, type=kind, linkname=str(target))


def write_tar(stage, members):
    path = stage.folder / "entry.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for info, content in [member("bot.py", bots.program().encode()), *members]:
            archive.addfile(info, content)
    return path


def assert_refused(stage, archive, words):
    refusal = stage.refusal(archive, "random")
    assert archive.name in refusal and words in refusal
    assert list(stage.temporary.iterdir()) == []


# An archive is unpacked three levels below the stage's folder, which `up` leads to in disguise.
DISGUISE = [link("here", "."), link("up", "here/here/here/../../..")]
ESCAPES = {
    "dots": lambda folder: [member("../../../marks.csv", b"forged")],
    "absolute": lambda folder: [member(folder / "marks.csv", b"forged")],
    "hard-link": lambda folder: [link("copy", folder / "marks.csv", tarfile.LNKTYPE)],
    "chain": lambda folder: [*DISGUISE, member("up/marks.csv", b"forged")],
    "chained-hard-link": lambda folder: [*DISGUISE, link("copy", "up/marks.csv", tarfile.LNKTYPE)],
}


def test_an_honest_archive_with_links_plays(stage):
    members = [member("data/book", b"1"), link("book", "data/book"),
               link("same", "data/book", tarfile.LNKTYPE), member("pipe", type=tarfile.FIFOTYPE)]
    assert stage.judge(write_tar(stage, members))["verdict"] == "ok"


def test_links_that_lead_out_are_left_out_as_in_a_folder(stage):
    marks = stage.write("marks.csv", "intact")
    members = [member("venv/pyvenv.cfg"), link("venv/bin/python3", "/usr/bin/python3"),
               link("venv/bin/python", "python3"), link("out", stage.folder),
               member("out/marks.csv", b"forged")]
    assert stage.judge(write_tar(stage, members))["verdict"] == "ok"
    assert marks.read_text() == "intact"


@pytest.mark.parametrize("escape", ESCAPES)
def test_a_tar_that_escapes_is_refused(stage, escape):
    marks = stage.write("marks.csv", "intact")
    words = "cannot be unpacked" if "chain" in escape else "outside its folder"
    assert_refused(stage, write_tar(stage, ESCAPES[escape](stage.folder)), words)
    assert marks.read_text() == "intact"


@pytest.mark.parametrize("name", ["../../../marks.csv", "..\\..\\..\\marks.csv"])
def test_a_zip_that_escapes_is_refused(stage, name):
    with zipfile.ZipFile(stage.folder / "entry.zip", "w") as archive:
        archive.writestr(name, "forged")
    assert_refused(stage, stage.folder / "entry.zip", "outside its folder")
    assert not (stage.folder / "marks.csv").exists()


def test_a_bomb_is_refused_by_its_header(stage):
    path = stage.folder / "entry.tar"
    path.write_bytes(member("zeros", size=1 << 32)[0].tobuf() + bytes(1024))
    assert_refused(stage, path, "256 MB")


def test_links_cannot_multiply_a_file_past_the_limit(stage):
    copies = [link(f"copy{number}", "zeros", tarfile.LNKTYPE) for number in range(300)]
    assert_refused(stage, write_tar(stage, [member("zeros", bytes(1 << 20)), *copies]), "256 MB")


def test_too_many_files_or_folders_are_refused(stage):
    assert_refused(stage, write_tar(stage, [member("down/" * 41 + "file")]), "40 folders")
    pipes = [member("pipe", type=tarfile.FIFOTYPE)] * 20000
    assert_refused(stage, write_tar(stage, pipes), "20000 files")


@pytest.mark.parametrize("folder", [".git", "venv/lib/python3.11/site-packages"])
def test_what_a_folder_leaves_out_does_not_count(stage, folder):
    pipes = [member(f"{folder}/pipe", type=tarfile.FIFOTYPE)] * 20000
    assert stage.judge(write_tar(stage, pipes))["verdict"] == "ok"
    path = stage.folder / "entry.tar"
    path.write_bytes(member(f"{folder}/zeros", size=5 << 30)[0].tobuf() + bytes(1024))
    assert_refused(stage, path, "too large")


def test_a_damaged_archive_is_refused(stage):
    assert_refused(stage, stage.write("entry.zip", "not a zip"), "make the archive again")


def test_a_folder_has_the_same_limit(stage):
    folder = stage.program()
    with open(folder / "book", "wb") as book:
        book.truncate(257 << 20)
    assert_refused(stage, folder, "256 MB")
