"""The targets of Go thermography."""

import json
import re
from fractions import Fraction
from pathlib import Path

from measure import Bench

MONKEY_JUMPS = {
    "along a side": "XXXXXXXXXXXOO/X..........OO/X..........OO/-",
    "into a corner": "|XXXXXXXXXXOO/|..........OO/|..........OO/-",
    "from a territory": "XXXXXXXXXOOOO/X........O..O/X..........OO/-",
    "under the fourth line": "XXXXXXXXOOO/XX.....XOOO/X.......OOO/X........OO/-",
}
SECONDS = 30


def stated_miai(problem: Path) -> Fraction | None:
    """The root's comment is twice the miai value, as in "6 1/2"."""
    stated = re.search(r"(?<![A-Z])C\[([\d/ ]+)\]", problem.read_text(errors="replace"))
    return sum(map(Fraction, stated[1].split()), Fraction(0)) / 2 if stated else None


def go_problems(bench: Bench) -> None:
    """Needs `--peer go-problems=FOLDER`, with SGF files in which squares mark the region."""
    if "go-problems" not in bench.peers:
        return
    problems = sorted(Path(bench.peers["go-problems"]).rglob("*.sgf"))
    agreed = 0
    for problem in problems:
        label = f"{problem.parent.name}/{problem.stem}"
        options = "--region", "square", "--timeout", SECONDS, "--quiet"
        run = bench.supermex(label, "go", problem, *options, repeats=1)
        found = [region["temperature"] for region in json.loads(run.answer)["regions"]]
        hottest = None if None in found else max(map(Fraction, found), default=Fraction(0))
        if hottest is not None and hottest == stated_miai(problem):
            agreed += 1
        else:
            print(f"    stated {stated_miai(problem)}, found {hottest}")
    bench.at_least("percent with the stated miai value", 100 * agreed / len(problems), 85)


def go_monkey_jump(bench: Bench) -> None:
    for name, rows in MONKEY_JUMPS.items():
        run = bench.supermex(f"a monkey jump {name}", "go", rows, threads=2, repeats=1)
        (region,) = json.loads(run.answer)["regions"]
        bench.agree((region["empty"], region["temperature"] is not None), (20, True))
        bench.at_most("seconds for 20 points", run.seconds, SECONDS)


CASES = [go_problems, go_monkey_jump]
