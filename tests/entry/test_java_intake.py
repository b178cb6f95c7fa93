"""The forms that a Java entry may take, and what it needs of the machine."""

import os
import shutil
import zipfile

import pytest

from harness.java import API, first_seat, jdk_tool, strategy
from harness.programs import referee

PROGRAM = """
import java.util.Scanner;

public class Speaker {
    public static void main(String[] words) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine();) {
            String line = input.nextLine();
            if (line.startsWith("{\\"type\\":\\"start\\"")) {
                System.out.println("{\\"type\\":\\"ready\\"}");
            } else if (line.startsWith("{\\"type\\":\\"turn\\"")) {
                System.out.println("{\\"type\\":\\"action\\",\\"action\\":[]}");
            }
        }
    }
}
"""


def refusal(bot, status=2, **options):
    return referee("play", "goats", bot, "random", status=status, **options).stderr


@pytest.fixture
def project(tmp_path, write_bot):
    """A folder with all the untidiness that is forgiven."""
    write_bot("project/weights.txt", "7")
    write_bot("project/src/module-info.java", "module mine { requires referee; }")
    write_bot("project/src/BotTest.java", "import org.junit.Test;\nclass BotTest { @Test int x; }")
    bot = "package edu.mine;\n" + strategy("""
        try {
            String weight = java.nio.file.Files.readString(java.nio.file.Path.of("weights.txt"));
            if (!(weight + Old.WORD + Wide.WORD).equals("7\\u00e9\\u00e9")) throw new Error();
        } catch (java.io.IOException e) {
            throw new Error(e);
        }
    """)
    sources = tmp_path / "project" / "src"
    (sources / "Bot (1).java").write_text(bot, encoding="utf-8-sig", newline="\r\n")
    for name, encoding in [("Old", "cp1252"), ("Wide", "utf-16")]:
        text = f'package edu.mine; class {name} {{ static String WORD = "é"; }}'
        (sources / f"{name}.java").write_text(text, encoding=encoding)
    shutil.copytree(API / "referee", sources / "referee")
    return tmp_path / "project"


@pytest.mark.parametrize("form", ["folder", "frozen", "zip", "zip-of-contents"])
@pytest.mark.slow(keep=1)
def test_an_untidy_project_plays(form, project, tmp_path):
    bot = project
    if form.startswith("zip"):
        root, base = (tmp_path, "project") if form == "zip" else (project, ".")
        bot = shutil.make_archive(str(tmp_path / "handed in"), "zip", root, base)
    before = sorted(project.rglob("*"))
    seat = first_seat(bot, *(["--freeze"] if form == "frozen" else []))
    assert seat["verdict"] == "ok", seat
    assert sorted(project.rglob("*")) == before


@pytest.mark.slow
def test_several_strategies_are_listed_and_one_can_be_chosen(write_bot):
    write_bot("team/a/Good.java", "package a;\n" + strategy(name="Good"))
    team = write_bot("team/Bad.java", strategy("return null;", name="Bad")).parent
    assert f"choose one of {team}:Bad, {team}:Good" in refusal(team)
    assert "no bot called Best; choose from Bad, Good" in refusal(f"{team}:Best")
    seat = first_seat(f"{team}:Good")
    assert (seat["name"], seat["verdict"]) == ("Good", "ok")


def test_finding_the_class_runs_none_of_it(write_bot, tmp_path):
    mark = tmp_path / "mark"
    bot = write_bot("Bot.java", strategy(
        members=f'static {{ new java.io.File("{mark}").mkdir(); }} Bot(int x) {{}}'))
    referee("play", "goats", bot, "random", "--no-sandbox", status=2)
    assert not mark.exists()


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    """A strategy and a program, compiled as the documentation says."""
    folder = tmp_path_factory.mktemp("java")
    (folder / "Speaker.java").write_text(PROGRAM)
    (folder / "Bot.java").write_text(strategy('Bot.class.getResource("/book.txt").getPath();'))
    jdk_tool("javac", "--release", "17", "-sourcepath", API, "-d", "classes", "Bot.java",
             "Speaker.java", cwd=folder)
    return {str(path.relative_to(folder / "classes")): path.read_bytes()
            for path in folder.rglob("*.class")}


def write_jar(path, files):
    with zipfile.ZipFile(path, "w") as jar:
        for name, content in files.items():
            jar.writestr(name, content)
    return path


def test_a_jar_plays_by_its_strategy_and_has_its_resources(classes, tmp_path):
    jar = write_jar(tmp_path / "bot.jar", {**classes, "book.txt": "", "../Out.class": ""})
    assert first_seat(jar)["verdict"] == "ok"


@pytest.mark.slow
def test_a_jars_main_class_may_speak_the_protocol(classes, tmp_path):
    jar = write_jar(tmp_path / "bot.jar", {
        "META-INF/MANIFEST.MF": "Main-Class: Speaker\n",
        "Speaker.class": classes["Speaker.class"],
    })
    assert first_seat(jar)["verdict"] == "ok"


@pytest.mark.slow
def test_an_old_jar_beside_the_sources_does_not_play(classes, write_bot):
    folder = write_bot("bot/New.java", strategy("return null;", name="New")).parent
    write_jar(folder / "old.jar", classes)
    assert first_seat(folder)["verdict"] == "illegal-action"


def test_a_jar_that_cannot_be_used_is_explained(classes, tmp_path, write_bot):
    too_new = classes["Bot.class"][:6] + b"\x00\xff" + classes["Bot.class"][8:]
    assert "--release" in refusal(write_jar(tmp_path / "new.jar", {"Bot.class": too_new}))
    assert "damaged" in refusal(write_bot("text.jar", "not a jar"))


@pytest.mark.parametrize("variable", ["PATH", "JAVA_HOME"])
def test_a_missing_jdk_is_not_the_bots_fault(variable, write_bot, tmp_path):
    environment = {**os.environ, "JAVA_HOME": "", variable: str(tmp_path)}
    message = refusal(write_bot("Bot.java", strategy()), status=1, env=environment)
    assert "apt install default-jdk-headless" in message


def test_a_jdk_that_cannot_run_the_adapter_is_not_the_bots_fault(write_bot, tmp_path):
    for tool in ("java", "javac"):
        write_bot(f"old/bin/{tool}", "#!/bin/sh\necho UnsupportedClassVersionError >&2; exit 1")
    environment = {**os.environ, "JAVA_HOME": str(tmp_path / "old")}
    message = refusal(write_bot("Bot.java", strategy()), status=1, env=environment)
    assert "version 17 or later" in message and "UnsupportedClassVersionError" in message
