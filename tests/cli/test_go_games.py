"""Whole games: the estimate, marks, rules, engines and reviews."""

import shutil
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from go_diagrams import answer, diagram
from program import ROOT, SANITIZED, document, output, refusal, run

FILE = ROOT / "examples" / "go" / "whole-game.sgf"
GAME = FILE.read_text()
WALLS = (
    "(;SZ[5]{}KM[0.5]AB[ba][bb][ab][bc][bd][ad][be][ca][cb][cc][cd][ce]"
    "AW[da][db][eb][dc][dd][ed][de])"
)


def test_a_game_needs_no_marks():
    found = answer(GAME)
    assert (found["final"], found["estimated"], found["scope"]) == ("B+0.5", True, "game")
    assert (found["estimate"]["dead"], found["estimate"]["unsure"]) == (["C7"], [])
    assert found["board"]["territory"][2] == "b.b....ww"
    assert answer(GAME) == found
    assert answer(GAME, "--seed", 5)["final"] == "B+0.5"


def test_a_game_that_goes_on_has_no_final_score():
    found = answer(GAME, "--move", 26)
    assert (found["final"], found["best"]["black"]["score"]) == (None, "W+0.5")
    assert found["best"]["black"]["moves"] == ["E1"]


def test_a_record_without_passes_is_counted_and_its_result_is_not_read():
    assert answer(GAME.replace(";B[];W[]", "").replace("GN", "RE[W+30]GN"))["final"] == "B+0.5"


def test_nothing_is_guessed_in_the_opening_or_when_told_not_to():
    for options in ("--move", 2), ("--exact",):
        found = answer(GAME, *options)
        assert (found["final"], found["best"]["black"], found["scope"]) == (None, None, "part")
        assert not found["estimated"]


def test_marks_win_over_the_estimate():
    assert answer(GAME, "--alive", "C7")["estimate"]["dead"] == []
    assert answer(GAME, "--dead", "C7")["estimate"]["dead"] == []
    assert answer(GAME, "--dead", "G5")["board"]["territory"][4][5:7] == "bb"
    assert "both alive and dead" in refusal("go", FILE, "--alive", "E5", "--dead", "E6")
    assert "no stone at" in refusal("go", FILE, "--dead", "A1")


def test_a_territory_has_living_walls():
    found = answer(GAME, "--exact", "--territory", "A1,J1")
    assert (found["final"], found["estimated"]) == ("B+0.5", False)


def test_the_files_own_territory():
    marks = "TB[aa:ab][ba:db][ac][cc][ad:bd][dd][ae:de][af:ci]TW[ha:ii][gd][gf:gi]"
    found = answer(GAME.replace("W[])", f"W[]{marks})"))
    assert (found["final"], found["estimated"]) == ("B+0.5", False)


def test_a_final_score_that_differs_from_best_play_says_why():
    spared = GAME.replace("W[])", "W[]TB[aa:bi][ca:cb][ce:ci]TW[ha:ii])")
    text = output("go", "-", "--as", "text", input=spared)
    assert "Final score: W+0.5" in text
    assert "Further play would give B+0.5 with Black" in text
    assert "Alive in the final score, but dead under best play: C7." in text
    assert "7 | + X O X X O O - - |" in text
    assert "Further play" not in output("go", FILE, "--as", "text")


@pytest.mark.parametrize(
    ("rules", "final"),
    [
        ("", "W+0.5"),
        ("RU[Chinese]", "B+4.5"),
        ("RU[chinese (KGS)]HA[3]", "B+1.5"),
        ("RU[AGA]HA[3]", "B+2.5"),
        ("RU[New Zealand]HA[3]", "B+4.5"),
        ("RU[Japanese]HA[3]", "W+0.5"),
        ("RU[House rules]", "W+0.5"),
        ("RU[koPOSITIONALscoreAREAtaxNONEsui1]HA[3]", "B+4.5"),
        ("RU[koSIMPLEscoreAREAtaxNONEsui0whbN]HA[3]", "B+1.5"),
        ("RU[koSITUATIONALscoreAREAtaxNONEsui0whbN-1]HA[3]", "B+2.5"),
        ("RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]", "W+0.5"),
    ],
)
def test_rules(rules, final):
    found = answer(WALLS.format(rules))
    assert (found["final"], found["best"]["white"]["score"]) == (final, final)
    assert not found["estimated"]
    written = output("go", "-", "--as", "sgf", input=WALLS.format(rules))
    assert answer(written)["final"] == final


def test_rules_by_option():
    assert answer(WALLS.format("RU[Chinese]"), "--rules", "japanese")["final"] == "W+0.5"
    assert "the rules are" in refusal("go", FILE, "--rules", "chess")


def test_suicide_where_the_rules_allow_it():
    text = "(;SZ[3]{}AB[ba][bb][ac];W[aa];W[ab])"
    for found in answer(text.format("RU[NZ]")), answer(text.format(""), "--rules", "ing"):
        assert found["board"]["stones"] == [".X.", ".X.", "X.."]


@pytest.mark.parametrize(
    ("text", "note"),
    [(GAME.replace("(;", "("), "first ';'"), (GAME.strip()[:-1], "last ')'")],
    ids=["first", "last"],
)
def test_a_damaged_sgf_is_read_with_a_note(text, note):
    assert note in run("go", "-", input=text).stderr
    assert answer(text)["final"] == "B+0.5"


@pytest.mark.parametrize(
    ("given", "komi"),
    [
        ("KM[375]", 7.5),
        ("KM[650]", 6.5),
        ("KM[750]", 7.5),
        ("KM[375]AP[foxwq]RU[Chinese]", 7.5),
        ("KM[650]AP[foxwq]", 6.5),
        ("KM[3.75]RU[Chinese]", 7.5),
        ("KM[3.75]", 3.75),
    ],
)
def test_komi_in_hundredths_and_in_stones(given, komi):
    assert answer(WALLS.format("").replace("KM[0.5]", given))["board"]["komi"] == komi


def test_titles_and_views():
    assert answer(WALLS.format(r"GN[a \] b \\]"))["board"]["title"] == "a ] b \\"
    text = WALLS.format("VW[aa:bb]")[:-1] + ";VW[cc:ee])"
    assert answer(text)["board"]["stones"] == ["XO.", "XOO", "XO."]
    assert (answer(text)["final"], answer(text)["scope"]) == (None, "part")
    assert "in this part of the board" in output("go", "-", "--as", "text", input=text)


def test_review():
    moves = document("go", FILE, "--review", 7)["review"]
    assert [move["move"] for move in moves] == list(range(26, 33))
    slack = moves[0]
    assert (slack["point"], slack["loss"], slack["better"]) == ("G8", 3, ["D1"])
    assert [move["loss"] for move in moves[-6:]] == [0, 0, 0, 1, 0, 0]
    written = output("go", FILE, "--review", 3, "--as", "sgf")
    assert "W[fh]C[Loses 1 point. Better: pass." in written
    assert answer(written)["board"]["stones"] == answer(GAME)["board"]["stones"]


@pytest.mark.skipif(SANITIZED, reason="an estimate for each move")
def test_no_reviewed_move_beats_the_best_play_before_it():
    def for_black(score):
        return float(score[2:]) * (1 if score[0] == "B" else -1)

    moves = document("go", FILE, "--review", 14)["review"]
    solved = [pair for pair in pairwise(moves) if pair[0]["before"] and pair[1]["before"]]
    assert len(solved) > 8
    for move, following in solved:
        sign = 1 if move["player"] == "black" else -1
        falls = [
            sign * (for_black(move["before"][end]) - for_black(following["before"][end]))
            for end in ("lower", "upper")
        ]
        assert 0 <= move["loss"] <= min(falls) == move["most_loss"]


@pytest.mark.skipif(SANITIZED, reason="an estimate for each move")
def test_a_review_that_runs_out_of_time_keeps_its_last_moves():
    long_game = GAME.replace(";B[];W[]", ";B[];W[]" * 5000)
    moves = document("go", "-", "--review", 10000, "--timeout", 2, input=long_game)["review"]
    assert (moves[0]["loss"], moves[-1]["loss"]) == (None, 0)


def test_review_of_a_diagram():
    text = diagram("XXXXXOO/XO.1OOO/XXXXXOO/XXXO2OO/XXXXXOO")
    first, second = document("go", "-", "--review", 9, input=text)["review"]
    assert (first["loss"], first["better"], second["loss"]) == (1, ["E2"], 0)
    assert "no moves" in refusal("go", "XXXX/O..X/XXXX", "--review", 3)


def scripted_engine(dead):
    Path("engine.py").write_text(
        "import sys\nfor line in sys.stdin:\n"
        f"    print({dead!r} if 'final_status_list' in line else '=', end='\\n\\n', flush=True)\n"
    )
    return f"{sys.executable} engine.py"


def test_an_engine_judges_life_and_death():
    assert answer(GAME, "--engine", scripted_engine("= "))["estimate"]["dead"] == []
    engine = scripted_engine("= c7\n")
    assert answer(GAME, "--engine", engine)["final"] == "B+0.5"
    assert answer(GAME, "--engine", engine, "--alive", "C7")["estimate"]["dead"] == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [("? unknown command", "refused"), ("= Z99", "off the board"), ("Hello", "does not speak GTP")],
)
def test_an_engine_that_fails(reply, message):
    assert message in refusal("go", FILE, "--engine", scripted_engine(reply))


def test_an_engine_that_is_missing_or_silent():
    assert "cannot start" in refusal("go", FILE, "--engine", "./absent")
    assert "ended before" in refusal("go", FILE, "--engine", "true")
    assert "time limit" in run("go", FILE, "--engine", "sleep 30", "--timeout", 0.2).stderr


def test_gnu_go():
    program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if program is None:
        pytest.skip("GNU Go is not installed")
    assert answer(GAME, "--engine", program)["final"] == "B+0.5"


@pytest.mark.parametrize(
    ("record", "stones"),
    [
        ("HA[2];W[aa]", ["G7", "C3"]),
        ("HA[5];W[aa]", ["C7", "G7", "E5", "C3", "G3"]),
        ("HA[2];B[ba];B[ca];W[aa]", ["B9", "C9"]),
        ("HA[2]AB[ba][ca];W[aa]", ["B9", "C9"]),
    ],
)
def test_a_handicap_without_its_stones(record, stones):
    rows = answer(f"(;SZ[9]{record})", "--exact")["board"]["stones"]
    found = [
        f"{column}{9 - y}"
        for y, row in enumerate(rows)
        for column, stone in zip("ABCDEFGHJ", row, strict=True)
        if stone == "X"
    ]
    assert found == stones


@pytest.mark.parametrize(
    ("stones", "final"), [("AB[ga:gm]AW[ha:hm]", "B+6.5"), ("AB[dd]AW[jj]", None)]
)
def test_after_two_passes_a_territory_too_large_to_search_is_counted(stones, final):
    assert answer(f"(;SZ[13]KM[6.5]{stones};B[];W[])")["final"] == final
