"""The pages that `referee report` and `referee replay --html` write."""

import json
from html.parser import HTMLParser

import pytest
from harness.programs import play, referee
from harness.tournaments import records, tournament

MARKUP = "</script><!--<b>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.data = None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.data is None and self.tags and self.tags[-1][1].get("id") == "embedded":
            assert "<" not in text
            self.data = json.loads(text)


def embedded(path):
    page = Page(path)
    assert [tag for tag, _ in page.tags if tag in ("script", "b")] == ["script", "script"]
    for _, attributes in page.tags:
        assert "src" not in attributes and attributes.get("href", "data:").startswith("data:")
    assert path.read_text(encoding="utf-8").count("</script") == 2
    return page.data


def listed(data):
    return [match["match"] for match in data["answers"]["/api/matches"]["matches"]]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "class.db"
    flags = ("--size", 3, "--rounds", 11, "--seed", "hush-hush")
    tournament(path, "cachex", "greedy", "random", *flags)
    return path


def test_a_report_has_the_standings_and_the_latest_replays(db, tmp_path):
    out = tmp_path / "class.html"
    referee("report", db, "--out", out, "--title", MARKUP)
    data = embedded(out)
    answers = data["answers"]
    overview = answers["/api/overview"]
    assert (data["start"], overview["title"], overview["play"]) == ("#/standings", MARKUP, None)
    assert overview["standings"] == ["cachex"] and answers["/api/standings/cachex"]["games"] == 22
    assert len(listed(data)) == 20
    stored = records(db)
    for match in listed(data):
        assert answers[f"/api/matches/{match}"]["match"] == match
        frames = answers[f"/api/matches/{match}/frames"]["frames"]
        assert [frame["event"] for frame in frames[1:]] == stored[match]["events"]
    assert "hush-hush" not in out.read_text(encoding="utf-8")


def test_a_reports_cross_table_has_only_the_pairs_that_met(db, tmp_path):
    referee("report", db, "--out", tmp_path / "class.html")
    cross = embedded(tmp_path / "class.html")["answers"]["/api/standings/cachex"]["cross"]
    whole = json.loads(referee("standings", db, "--json", "--cross").stdout)["cross"]
    assert cross == [{"1": whole[0][1]}, {"0": whole[1][0]}]


def test_a_report_has_the_replays_that_were_chosen(db, tmp_path):
    out = tmp_path / "class.html"
    one, other = list(records(db))[:2]
    referee("report", db, "--out", out, "--match", other, "--match", one, "--match", other)
    assert listed(embedded(out)) == [other, one]
    referee("report", db, "--out", out, "--latest", 0)
    assert listed(embedded(out)) == []


def test_a_report_that_is_refused_writes_nothing(db, tmp_path):
    out = tmp_path / "class.html"
    assert "--out" in referee("report", db, status=2).stderr
    assert "overwrite" in referee("report", db, "--out", db, status=2).stderr
    assert "no match" in referee("report", db, "--out", out, "--match", "9", status=2).stderr
    assert "cannot read" in referee("report", tmp_path / "no.db", "--out", out, status=2).stderr
    assert not out.exists()


def test_what_a_record_says_stays_text(tmp_path):
    record = play("goats", "random", "greedy", "--seed", MARKUP)
    record["match"] = '"' + MARKUP
    record["result"]["seats"][0]["name"] = record["entries"][0]["name"] = MARKUP
    record["measured"]["turn_ms"][0] = "1,2"
    del record["digest"]
    out = tmp_path / "match.html"
    referee("replay", "-", "--html", out, "--private", input=json.dumps(record))
    data = embedded(out)
    assert data["start"] == "#/match/1"
    assert data["answers"]["/api/matches/1"]["players"][0] == MARKUP
    shown = data["answers"]["/api/matches/1/frames"]
    assert (shown["seed"], shown["frames"][-1]["state"]) == (MARKUP, record["state"])
    assert shown["frames"][1]["ms"] is None


def test_a_record_that_does_not_hold_gets_no_page(tmp_path):
    record = play("cachex", "random", "random")
    saved, out = tmp_path / "match.json", tmp_path / "match.html"
    del record["events"][1]
    saved.write_text(json.dumps(record))
    assert "does not hold" in referee("replay", saved, "--html", out, status=1).stderr
    assert "overwrite" in referee("replay", saved, "--html", saved, status=2).stderr
    assert not out.exists()
