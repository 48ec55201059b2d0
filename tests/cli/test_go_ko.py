"""Kos, problems with gaps in their walls, and regions that have only a thermograph."""

import json
from bisect import bisect_left
from fractions import Fraction

import pytest

from go_diagrams import answer, diagram, only_region
from program import SANITIZED, output, refusal, run

APPROACH_KO = "XXXO.O.OX/O.XXOOOOX/XXXOOO.XX/OOOXXXXXX/.O.OXXXXX/OOOOXXXXX"
DOUBLE_KO_SEKI = "OXX.XOOX/OXXXOOOX/OX.XO.OX/OXXXOOOX/OXXO.OOX"
OPEN_HANE = "........../.XXXXOOOO./....XO..../.........."


def figures(region):
    return region["mast"], region["temperature"]


def test_a_half_point_ko():
    region = only_region(diagram("XXOO/X.XO/XXOO"))
    assert (figures(region), region["ko"]) == (("-1/3", "1/3"), "placid")
    assert region["walls"]["right"] == [["0", "-1"], ["1/3", "-1/3"]]
    assert [figures(each) for each in region["komaster"].values()] == [("-1/3", "1/3")] * 2


def test_hanes_that_end_in_kos():
    region = only_region(diagram("O..XO..X/OOOOXXXX", "T"))
    assert (figures(region), region["ko"]) == (("0", "4/3"), "placid")


def test_a_dead_group_with_a_false_eye_is_no_ko():
    found = answer(diagram(".O.OXX/OOOXXX/XXXXXX", "TL"))
    assert (found["regions"], found["count"], found["exact"]) == ([], "12", True)


def test_a_corner_without_its_edges_gets_a_hint():
    assert "No edge of the board" in output("go", ".O.OXX/OOOXXX/XXXXXX", "--as", "text")
    assert "No edge" not in output("go", "+--/|.O.OXX/|OOOXXX/|XXXXXX", "--as", "text")
    assert "No edge" not in output("go", "XXXX/O..X/XXXX", "--as", "text")


def test_a_double_ko_seki_is_a_seki():
    region = only_region(diagram(DOUBLE_KO_SEKI, "TB"))
    assert (region["kind"], figures(region)) == ("seki", ("0", "0"))


@pytest.mark.skipif(SANITIZED, reason="play under a large group")
def test_an_approach_ko_is_hyperactive():
    region = only_region(diagram(APPROACH_KO, "TL"))
    assert region["ko"] == "hyperactive"
    assert figures(region["komaster"]["black"]) == ("-31/4", "41/4")
    assert region["komaster"]["white"]["mast"] == "-18"


def test_a_ko_just_taken_is_not_retaken():
    found = answer(diagram("XXOO/X1XO/XXOO", title="W"))
    assert found["best"]["black"]["move"] == "pass"


def test_without_a_ko_the_mast_is_the_count():
    region = only_region(diagram("XXXXXX/O....X/XXXXXX"))
    assert figures(region) == (region["count"], region["miai"]) == ("17/8", "7/8")


@pytest.mark.parametrize("points", ["C1:H2", "D1:G2"])
def test_a_gap_belongs_to_the_colour_around_it(points):
    assert figures(only_region(diagram(OPEN_HANE, "B"), "--region", points)) == ("0", "1")


def test_a_corridor_that_is_marked_short_still_leads_into_territory():
    text = diagram("XXXXXXXXX/O.......X", "B")
    region = only_region(text, "--region", "B1:C1")
    closed = only_region(diagram("XXXXX/O...X/XXXXX"))
    assert Fraction(region["temperature"]) > Fraction(closed["temperature"])


def test_a_gap_far_from_every_stone_still_has_an_owner():
    text = diagram("............../.......XXXXXXO/.......XOOOOOO/..............", "B")
    found = answer(text, "--region", "B1:B2")
    assert (found["regions"], found["count"]) == ([], "2")


def test_an_unmarked_point_among_the_marks_is_part_of_the_region():
    text = "(;SZ[9]AB[aa:ea][ab:bd][db:eb]AW[cb][dc:ec][cd:ed]SQ[cb][bc][dc][cd])"
    found = answer(text, "--region", "square")
    assert [figures(region) for region in found["regions"]] == [("1", "1")]


def test_a_chain_in_atari_that_is_taken_as_alive_gets_a_warning():
    text = diagram("XXXXX/XO..X/XXXXX")
    assert not any("atari" in each for each in answer(text)["assumptions"])
    warning = "Warning: White's chain at B2 is taken as alive, but is in atari."
    assert warning in answer(text, "--alive", "B2")["assumptions"]


def test_a_region_with_only_a_thermograph_is_played():
    text = diagram("XXXXXXOOOOO/X....XO...O/X.........O", "B")
    found = answer(text, "--effort", "30000")
    (region,) = found["regions"]
    assert (region["value"], region["count"], region["miai"]) == (None, "2", "1")
    plays = [found["best"][player] for player in ("black", "white")]
    assert [(play["result"], play["orthodox"]) for play in plays] == [("3", True), ("1", True)]


@pytest.mark.parametrize("limit", [("--effort", "300"), ("--timeout", "1")])
def test_at_a_limit_the_small_regions_are_solved_and_the_rest_get_ranges(limit):
    wide = "X" + "." * 8 + "O"
    text = diagram(
        "/".join(["XXXXXOOOOO", wide, wide, wide, "XXXXXOOOOO", "XXXO.OOOOO", "XXXXXOOOOO"])
    )
    found = answer(text, *limit)
    large, small = found["regions"]
    assert (large["kind"], large["mast"]) == ("too large", None)
    assert Fraction(large["mast_range"][0]) <= 0 <= Fraction(large["mast_range"][1])
    assert figures(small) == ("1", "1")


@pytest.mark.skipif(SANITIZED, reason="searches one region several times")
def test_solved_regions_without_a_line_give_the_count_and_the_hottest_moves():
    rows = "XXXXXXXXXO/X.X.OO..OO/XXXXXXXXXO/X......OOO/X........O/-"

    def ask(kilobytes, *options):
        return run("go", rows, "--threads", 1, "--memory", f"{kilobytes}K", *options).stdout

    def is_solved(kilobytes):
        text = ask(kilobytes)
        return text != "" and json.loads(text)["regions"][1]["mast"] is not None

    budgets = range(2000, 10000, 250)
    least = budgets[bisect_left(budgets, True, key=is_solved)]
    found = json.loads(ask(least))
    assert (found["count"], found["mast"]) == ("93/8", "93/8")
    assert found["best"] == {"black": None, "white": None}
    assert "solved_part" not in found
    written = ask(least, "--as", "sgf")
    assert "Black first: G2, in the hottest region, b." in written
    assert ";B[" not in written


def test_a_search_that_runs_out_of_memory_leaves_true_ranges():
    rows = "XXXXXXXXO/X.X.O..OO/XXXXXXXXO/X.....OOO/X.......O/-"
    solved = json.loads(output("go", rows))["regions"][1]
    for kilobytes in range(2500, 4001, 250):
        text = output("go", rows, "--threads", 1, "--memory", f"{kilobytes}K")
        region = json.loads(text)["regions"][1]
        for figure in "mast", "temperature":
            least, most = region.get(f"{figure}_range") or [region[figure]] * 2
            assert Fraction(least) <= Fraction(solved[figure]) <= Fraction(most)


def test_the_answer_does_not_depend_on_the_threads():
    rows = "XXOOXXXXOOOO/X.XOX..XO..O/XXOOX......O/-"
    assert len({output("go", rows, "--threads", threads) for threads in ("1", "4")}) == 1


PROBLEM = "(;SZ[9]AB[bh:eh][ei]AW[ag:ai]SQ[bi:di][bh:eh](;W[bi];B[ci])(;B[bi]))"


@pytest.mark.parametrize("options", [(), ("--region", "square"), ("--move", 0)])
def test_a_problem_is_solved_before_its_own_solution(options):
    found = answer(PROBLEM, *options)
    assert [figures(region) for region in found["regions"]] == [("5/4", "3/4")]
    assert (found["board"]["move"], found["board"]["to_play"]) == (0, "white")
    assert (found["scope"], found["final"]) == ("part", None)


def test_a_problem_keeps_its_region_after_a_move():
    found = answer(PROBLEM, "--move", 1, "--region", "square")
    assert [figures(region) for region in found["regions"]] == [("1/2", "1/2")]


def test_points_that_the_user_names_are_solved_after_the_last_move():
    assert answer(PROBLEM, "--region", "B1:D1")["board"]["move"] == 2


@pytest.mark.parametrize("marks", ["SQ[bi][di][bb][dd]", "SQ[bi:di][bh]TR[aa:bb]"])
def test_marks_that_are_scattered_or_rival_make_no_problem(marks):
    text = PROBLEM.replace("SQ[bi:di][bh:eh]", marks)
    assert answer(text, "--exact", "--effort", 10)["board"]["move"] == 2


def test_a_result_for_part_of_the_board_says_so():
    assert "Black first: B+1 in this part" in output("go", "XXXX/O..X/XXXX", "--as", "text")


def test_a_solution_may_retake_a_ko_without_a_threat():
    text = "(;SZ[9]AB[ba][ab][bc][cb]AW[ca][db][cc]SQ[ba:cc];W[bb];B[cb])"
    assert answer(text, "--region", "square")["board"]["move"] == 0
    assert "is illegal" in refusal("go", "-", input=text.replace("SQ[ba:cc]", ""))
