"""Turns the page's files and the guests' client into C. The build runs it."""

import sys
from pathlib import Path


def definition(name, paths):
    content = b"".join(path.read_bytes() for path in paths)
    numbers = [str(byte) for byte in content + b"\0"]
    rows = ",\n".join(",".join(numbers[at:at + 24]) for at in range(0, len(numbers), 24))
    return (
        f"static const unsigned char {name}_bytes[] = {{\n{rows}}};\n"
        f"const struct span {name} = {{(const char *){name}_bytes, {len(content)}}};\n"
    )


def for_make(path):
    return str(path).replace(" ", "\\ ")


def main(listing, guest, output, depfile):
    page = listing.parent
    listed = [page / name for name in listing.read_text().split()]
    sources = {
        "page_html": [page / "index.html"],
        "page_css": [path for path in listed if path.suffix == ".css"],
        "page_js": [path for path in listed if path.suffix == ".js"],
        "page_guest": [guest],
    }
    definitions = "".join(definition(name, paths) for name, paths in sources.items())
    output.write_text(f'#include "referee/web/page_files.h"\n{definitions}')
    read = " ".join(for_make(path) for paths in sources.values() for path in paths)
    depfile.write_text(f"{for_make(output)}: {read}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
