"""Diagrams as people paste them, SGF as programs write it, and bad input."""

from pathlib import Path

import pytest

from go_diagrams import answer, diagram
from program import document, refusal

CLEAN = "$$B A corner\n$$ +---------\n$$ | O . . O O\n$$ | X X X X X\n"
GAME = "(;GM[1]SZ[5:4]KM[0.5]AB[ab:eb]AW[aa]{};B[ba];W[cd])"


def read(data, *options):
    Path("position").write_bytes(data.encode() if isinstance(data, str) else data)
    return document("go", "position", *options)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(" ", ""),
        CLEAN.replace(" ", "\u00a0").replace("--", "\u2014"),
        CLEAN.replace("\n", "  \r\n\r\n").replace(" O", "\tO"),
        CLEAN.replace("B A corner", ""),
        CLEAN.replace("$$B A corner\n", ""),
        CLEAN.replace("B A corner", " Corridor"),
        CLEAN.replace("$$B A corner\n", "").replace("$$", ""),
        CLEAN.replace("$$", "> $$"),
        CLEAN.replace("|", "+"),
        CLEAN.replace("O . . O O", "W a , @ Q").replace("X X X X X", "B # Y Z X"),
        CLEAN.replace("X", "x").replace("O", "o"),
        f"Black (to play); see:\n[go]{CLEAN.strip()}[/go]\nThanks!\n{CLEAN}",
        CLEAN + "$$ [a|Corridors]\n$$ {AR A1 B2}\n\n$$W Next\n$$ X O\n",
        f"[go]{CLEAN.strip()}[/go]\n[go]$$B\n$$ X O[/go]\n",
        f"[GO]{CLEAN.strip()}[/GO]\n[GO]$$ X O[/GO]\n",
        CLEAN + "$$W Next\n$$ X O\n",
        "Mine starts with $$W for White\n" + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
    ],
)
def test_pasted_diagrams(text):
    (region,) = read(text)["regions"]
    assert (region["points"], region["value"]) == (["A19", "B19", "C19"], "{3||2|0}")


@pytest.mark.parametrize("prose", ["Here: [go]", "Here [GO] ", "Here: ", "Try ", "<p>See <pre>"])
def test_a_first_line_after_prose(prose):
    assert answer(prose + "$$W\n$$ XXXXXX\n$$ O12..X\n$$ XXXXXX[/go]\n")["count"] == "2"


@pytest.mark.parametrize("edge", ["", "$$ ---\n"])
@pytest.mark.parametrize("rows", ["$$ O . . X X\n$$ X X X X X\n", "$$ O..XXXXX\n$$ XXXXXXXX\n"])
@pytest.mark.parametrize(
    "title", ["B a - b", "B 0 + 0", " 1 + 1", " #1", "B C", "W ...", " TOP", " Corridor", "B test"]
)
def test_titles_that_look_like_rows(title, rows, edge):
    board = answer(f"$${title}\n{edge}{rows}")["board"]
    assert (board["title"], board["height"]) == (title[1:].strip(), 2)


@pytest.mark.parametrize(
    ("text", "stones"),
    [
        ("$$ 1.2.3\n$$ O..XX\n", ["X.O.X", "O..XX"]),
        ("$$ a b 1\n$$ O . X\n", ["..X", "O.X"]),
        ("$$B . X\n$$O . X\n", ["X.X", "O.X"]),
        ("$$ O . X\n$$ -----\n", ["O.X"]),
    ],
)
def test_rows_that_look_like_titles(text, stones):
    assert answer(text)["board"]["stones"] == stones


def after_a_ko_capture(title):
    """Black takes the circled stone at B2, and White plays away."""
    found = answer(diagram("XXOO2/XW1OO/XXOOO", title="B " + title))
    return found["board"], " ".join(found["assumptions"])


@pytest.mark.parametrize(
    "title",
    [
        *(
            f"3 at {point}"
            for point in ["circle", "W", "the circle", "the marked white stone", "b2"]
        ),
        "B3 at WC",
        "Ko (3 @ W)",
        "3 connects",
        "3 fills the ko",
        "3 connects at the circled stone",
    ],
)
def test_a_move_in_the_title(title):
    board, _ = after_a_ko_capture(title)
    assert (board["stones"][1], board["to_play"]) == ("XXXOO", "white")


@pytest.mark.parametrize("title", ["3 at square", "3 at z", "3 left of 1", "3 takes the ko"])
def test_a_move_without_a_point_is_reported(title):
    board, assumptions = after_a_ko_capture(title)
    assert board["stones"][1] == "X.XOO"
    assert "Move 3 is left out" in assumptions


def test_a_skipped_move_is_reported():
    assert "Move 2 is not shown" in answer(diagram("XXXXXX/O1.3.X/XXXXXX"))["assumptions"][0]


def test_numbered_moves():
    text = diagram("O21OO/XXXXX", "TL", "Wm11")
    assert answer(text, "--move", 11)["regions"][0]["value"] == "{2|0}"
    found = answer(text)
    assert (found["count"], found["board"]["prisoners"]) == ("2", {"black": 1, "white": 0})
    assert answer(diagram("XXOO/X1XO/XXOO", title="W"))["board"]["ko_point"] == "C2"
    thrown_in = answer(diagram("XXOO/X21O/XXOO", title="B 4 at 1"))
    assert thrown_in["board"]["stones"][1] == "XOOO"
    assert answer(diagram("XXOO/X21O/XXOO", title="B W4 at B1"))["board"]["stones"][1] == "XOOO"


@pytest.mark.parametrize(("text", "komi"), [("5.5 points", 5.5), ("6目半", 6.5), ("None", 0)])
def test_komi_in_words(text, komi):
    assert read(GAME.format("").replace("0.5", text))["board"]["komi"] == komi


@pytest.mark.parametrize("komi", ["KM[640]", "KM[50]AP[foxwq]", "KM[six]", "KM[six]VW[aa:cc]"])
def test_an_unusable_komi_can_be_replaced(komi):
    text = GAME.format("").replace("KM[0.5]", komi)
    assert "give it with --komi" in refusal("go", "-", input=text)
    assert answer(text, "--komi", 6.5)["board"]["komi"] == 6.5


@pytest.mark.parametrize(
    "data",
    [
        GAME.format(""),
        "From: a friend (really)\n\n" + GAME.format("").replace("]", "]\r\n "),
        GAME.format("").replace("AB", "AddBlack").replace("SZ", "SiZe").replace(";W", ";White"),
        GAME.format("").lower().replace("0.5", "0,50"),
        GAME.format("AB[dd]AE[dd];B[];W[tt]"),
        GAME.format("C[a \\] b \\\\]XY[(;B[aa\\])]"),
        GAME.format("")[:-1] + "(;" * 50000 + ")" * 50000 + "(;B[zz]))(;SZ[9])",
        GAME.format("CA[Shift_JIS]C[表ゾ評]C[表]").encode("shift_jis"),
        GAME.format("C[表]").encode("shift_jis"),
        GAME.format("C[功]").encode("big5"),
        GAME.format("C[評歿]").encode("iso2022_jp"),
        GAME.format("C[café]").encode("latin-1"),
        GAME.format("C[囲碁]").encode("utf-16"),
    ],
    ids=range(13),
)
def test_sgf(data):
    board = read(data)["board"]
    assert board["stones"] == [".X...", "XXXXX", ".....", "..O.."]
    assert (board["komi"], board["prisoners"]["black"], board["to_play"]) == (0.5, 1, "black")


def test_sgf_at_a_move_number():
    assert read(GAME.format(""), "--move", 0)["board"]["stones"][0] == "O...."
    assert read(GAME.format(""), "--move", 1)["board"]["to_play"] == "white"
    assert "ends at move 2" in refusal("go", "position", "--move", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no diagram"),
        ("$$B\n$$ X X X\n$$ X .\n", ":3: the diagram is ragged"),
        ("$$ X X .\n$$ X X X X\n", ":2: the diagram is ragged"),
        ("$$ 1.2.3\n$$ O..XXX\n", ":2: the diagram is ragged"),
        ("$$ X % X\n$$ X . X\n", ":1: '%' is not a symbol"),
        ("$$B\n$$ | X X\n$$ X X\n", ":3: the diagram is ragged"),
        ("$$B\n$$ X X X\n$$ X % X\n", ":3: '%' is not a symbol"),
        ("$$ X X % X X\n$$ X X . X X\n", ":1: '%' is not a symbol"),
        ("$$B\n$$ " + "X" * 500, "limited to 128 by 128"),
        (diagram("XXX/XOX/XXX"), ":3: White's group at B2 has no liberties"),
        (diagram("XXX/X1X/XXX", title="W"), ":3: move 1, White at B2, is illegal: it is suicide"),
        (diagram("XXXX/X00X/XXXX"), "a white stone is the letter O"),
        ("(;SZ[9];B[aa]\n;W[aa])", ":2: move 2, W[aa] at A9, is illegal: the point is occupied"),
        ("(;AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])", "it retakes the ko at once"),
        ("(;SZ[9]AB[ab][ba]AW[aa])", "White's group at A9 has no liberties"),
        ("(;SZ[9];B[jj])", "B[jj] is not a point on the board"),
        ("(;SZ[99])", "is not a board size"),
        ("(;GM[11])", "is not the game of Go"),
        ("(;KM[six])", "is not a komi"),
        ("(;SZ[9]\n;B[aa]\nC[a comm", ":3: the SGF is cut off"),
        ("(;SZ[9](;B[aa])(;B", ":1: the SGF is cut off"),
        ("hello world", "there is no diagram"),
        ("(;SZ[3]AB[ba][bb][ac];W[aa];W[ab])", "it is suicide, which needs rules that allow it"),
    ],
)
def test_bad_input(text, message):
    assert message in refusal("go", "-", input=text)
