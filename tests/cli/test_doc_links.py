"""Every link in the docs, and every page that the source names, leads somewhere."""

import re

from harness.programs import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("protocol/*.md"), *ROOT.glob("docs/**/*.md")]
SOURCE_FOLDERS = ("client", "common", "packaging", "protocol", "referee", "scripts")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_in_a_page_resolves():
    links = [(page, link) for page in PAGES
             for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))]
    assert links
    assert [(page, link) for page, link in links if not resolves(page, link)] == []


def test_every_page_that_a_comment_or_a_message_names_exists():
    files = [file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*")
             if file.is_file() and "__pycache__" not in file.parts]
    links = [(file, link.decode()) for file in files
             for link in re.findall(rb"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", file.read_bytes())]
    assert links
    assert [(file, link) for file, link in links if not resolves(ROOT / "README.md", link)] == []
