"""A study's page, opened from disk."""

from harness.programs import player


def test_the_charts_of_a_grid_keep_the_size_of_their_text(page, tmp_path):
    player("study", "chutes", "greedy", "--games", 1, "--max-rounds", 2, "--vary", "die=4,6",
           "--vary", "PriorityHold.least,PriorityHold.greatest=1,2",
           "--vary", "treasurePotA.percent=5,10", "--html", tmp_path / "grid.html")
    page.open((tmp_path / "grid.html").as_uri())
    chart = page.find("svg")
    assert chart.size["width"] >= int(chart.get_dom_attribute("width")) > 700
