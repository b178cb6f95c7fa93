"""A beginner's mistake in Java gets a message that names it."""

import pytest

from harness.java import BODY_LINE, first_seat, strategy
from harness.programs import referee

pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=2)]

WHERE = f"at Bot.choose(Bot.java:{BODY_LINE})"

FORFEITS = {
    "null-field": (
        strategy("seen.add(1);", "List<Integer> seen;"),
        "crash", ["NullPointerException in choose()", '"this.seen" is null', WHERE]),
    "mountain-by-index": (
        strategy("turn.state().pile(0);"), "crash", ["numbered from 5 to 10", WHERE]),
    "removing-in-a-loop": (
        strategy("var all = new ArrayList<>(List.of(1, 2, 3)); for (var a : all) all.remove(a);"),
        "crash", ["loop over a copy", WHERE]),
    "endless-recursion": (
        strategy("return choose(turn);"), "memory", ["recursion", WHERE, "more"]),
    "keyboard": (
        strategy("new Scanner(System.in).nextInt();"), "crash", ["System.in", "empty", WHERE]),
    "exit": (strategy("System.exit(0);"), "crash", ["System.exit() in choose()", WHERE]),
    "constructor": (
        strategy(members='Bot() { Integer.parseInt("x"); }'),
        "crash", ["NumberFormatException in its constructor", "Bot.<init>"]),
    "static-field": (
        strategy(members="static int first = (new int[0])[0];"),
        "crash", ["ArrayIndexOutOfBoundsException while its static fields were set"]),
    "thread": (strategy("new Thread().start();"), "crash", ["start a thread", "--allow-threads"]),
    "writing-a-file": (
        strategy('try { new java.io.FileWriter("notes.txt"); }'
                 "catch (java.io.IOException e) { throw new RuntimeException(e); }"),
        "crash", ["Caused by: java.io.FileNotFoundException", "$TMPDIR"]),
    "huge-message": (
        strategy('if (true) throw new Error("\\0\\ud800\\u00e9".repeat(99999));'),
        "crash", ["threw Error", WHERE]),
    "null": (strategy("return null;"), "illegal-action", ["returned null", "GoatsAction.PASS"]),
    "sums-not-rolled": (
        strategy("return GoatsAction.of(10, 10, 10);"), "illegal-action", ["[10,10,10]", "dice"]),
}

REFUSALS = {
    "semicolon": (strategy("int x = 1"), [f"Bot.java:{BODY_LINE}", "';' expected"]),
    "no-import": (strategy().replace("import referee.*;", ""), ["import referee.*;"]),
    "curly-quotes": (strategy("String s = “hi”;"), ["curly quotes", f":{BODY_LINE}:"]),
    "helper-elsewhere": (strategy("new Helper();"), ["give the folder", "Helper"]),
    "library": ("import com.google.gson.Gson;\n" + strategy(), ["only the JDK", "com.google"]),
    "misspelt-method": (strategy().replace("choose", "chose"), ["abstract method choose("]),
    "no-implements": (
        strategy(members="public static void main(String[] words) {}")
        .replace("implements GoatsStrategy", ""),
        ["implements referee.GoatsStrategy", "Bot.java:Bot"]),
    "other-game": (strategy(game="chutes"), ["a bot for chutes", "GoatsStrategy"]),
    "abstract": (strategy().replace("public class", "abstract class"), ["Bot is abstract"]),
    "parameters": (strategy(members="Bot(int depth) {}"), ["constructor without parameters"]),
    "empty": ("", ["no classes"]),
}


@pytest.mark.parametrize("source, verdict, phrases", FORFEITS.values(), ids=FORFEITS)
def test_a_mistake_in_play_is_named(source, verdict, phrases, write_bot):
    seat = first_seat(write_bot("Bot.java", source))
    assert seat["verdict"] == verdict, seat
    assert [phrase for phrase in phrases if phrase not in seat["detail"]] == [], seat["detail"]
    assert "referee.adapter" not in seat["detail"] and "reflect" not in seat["detail"]


@pytest.mark.parametrize("source, phrases", REFUSALS.values(), ids=REFUSALS)
def test_a_mistake_before_play_is_named(source, phrases, write_bot):
    message = referee("play", "goats", write_bot("Bot.java", source), "random", status=2).stderr
    assert [phrase for phrase in phrases if phrase not in message] == [], message
