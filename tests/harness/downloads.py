"""Packs what students handed in as each learning system packs it."""

import io
import re
import tarfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Handed:
    name: str
    id: int
    files: dict  # name: text or bytes
    late: bool = False
    time: str = "2022-05-11 12:00:00.000000000 Z"
    partners: list = field(default_factory=list)  # (name, id), which only Gradescope knows


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return out.getvalue()


def save(path, files):
    """As a zip if the path ends so, and otherwise as a folder."""
    path = Path(path)
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path


def canvas(path, handed, first_file_id=7001):
    """Files are numbered in the order given, as Canvas numbers them in the order of upload."""
    files = {}
    for one in handed:
        *first, last = one.name.split()
        name = re.sub(r"\W", "", "".join([last, *first]).lower())
        for original, content in one.files.items():
            late = "LATE_" if one.late else ""
            files[f"{name}_{late}{one.id}_{first_file_id + len(files)}_{original}"] = content
    return save(path, files)


def moodle(path, handed, ending="/"):
    """The ending is "_/" before Moodle 4.1, and "_" for the flat form."""
    return save(path, {f"{one.name}_{one.id}_assignsubmission_file{ending}{original}": content
                       for one in handed for original, content in one.files.items()})


def gradescope(path, handed, first_submission=9001):
    files = {}
    metadata = "---\n"
    for number, one in enumerate(handed, first_submission):
        metadata += f"submission_{number}:\n  :submitters:\n"
        for name, sid in [(one.name, one.id), *one.partners]:
            metadata += f"  - :name: {name}\n    :sid: '{sid}'\n    :email: s{sid}@example.edu\n"
        metadata += (f"  :created_at: {one.time}\n  :score: 0.0\n  :history:\n"
                     "  - :created_at: 2022-01-01 00:00:00.000000000 Z\n    :submitters: []\n")
        for original, content in one.files.items():
            files[f"assignment_1_export/submission_{number}/{original}"] = content
    return save(path, {**files, "assignment_1_export/submission_metadata.yml": metadata})


SYSTEMS = [canvas, moodle, gradescope]
