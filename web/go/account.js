// What the command `go` has found, in words and tables.
import { folded, glossary, heading, hint, notation, table } from "../page/dom.js";
import { capitalised, inOwnWords, listed } from "../page/wording.js";
import {
  parseFraction,
  parseScore,
  spellPoints,
  spellScore,
  sumOfCount,
  sumOfPlay,
} from "./score.js";

/** @typedef {import("./types.js").Endgame} Endgame */
/** @typedef {import("./types.js").Play} Play */
/** @typedef {import("./types.js").Region} Region */

const MOST_NAMED = 6;
const WARNING = /^(Warning|Not walled in|Further play|\w+ in the final score)/;

/** @type {Record<string, string>} */
export const KO_WINNERS = { lower: "White wins the kos", upper: "Black wins the kos" };

const SCORES = "B+4 means that Black is 4 points ahead, W+4 that White is, and jigo is a tie.";

const REGION_TERMS = {
  Count: "is what a region is worth to Black on average, and",
  "miai value": "is what one move there gains.",
  Play: "is sente if that move threatens a larger one, and gote if it does not.",
  Game: "is the exact value, as {Black's results | White's}, and",
  chilled: "is the same with a tax of a point on each move, which tells who gets the last point.",
};

/**
 * The best play of one player, or null if nothing was solved.
 * @param {Endgame} endgame
 * @param {string} first
 */
export function bestPlay({ best, solved_part, regions, hint: allOpen }, first) {
  const isAnySolved = regions.some(({ kind }) => kind !== "too large");
  return allOpen
    ? null
    : (best[first] ?? (isAnySolved ? (solved_part?.best[first] ?? null) : null));
}

/** Whether the figures are of a region that was marked out of a larger board.
 * @param {Endgame} endgame */
function isMarkedRegion({ scope, board }) {
  return scope === "part" && board.safe.join("").includes("r");
}

/** @param {Play} play */
function byMoves({ moves }) {
  const points = moves.filter((move) => move !== "pass");
  return points.length > 0 ? `by ${points.join(" or ")}` : "with no move to make";
}

/** @param {import("./types.js").Best} best */
function describeBest(best) {
  const outcome = (/** @type {Play} */ play) =>
    `${spellScore(parseFraction(play.result ?? "0"))}, ${byMoves(play)}`;
  const { bounds } = best;
  return bounds
    ? Object.entries(KO_WINNERS)
        .map(([bound, winner]) => `${outcome(bounds[bound])} if ${winner}`)
        .join("; ")
    : `${outcome(best)}${best.orthodox ? ", if each plays in the hottest region" : ""}`;
}

/**
 * No score is given unless it was solved, and none without what it covers.
 * @param {Endgame} endgame
 * @param {string} first
 */
export function describeResult(endgame, first) {
  const best = bestPlay(endgame, first);
  const player = capitalised(first);
  const basis = endgame.estimate
    ? "Life and territory are estimated, and the figures are exact if the estimate is right. "
    : "";
  if (endgame.final) {
    const title = `${endgame.estimate ? "Estimated final" : "Final"} score: ${endgame.final}`;
    const caveat = endgame.estimate
      ? "Life and death are estimated: click a group to correct that. "
      : "";
    const rival = endgame.assumptions.find((text) => text.startsWith("Further play")) ?? "";
    return { title, sentence: `The game is over. ${rival} ${caveat}${SCORES}` };
  }
  if (endgame.hint) {
    return {
      title: "Nothing was solved",
      sentence: capitalised(endgame.hint.replace(/^[^:]*: /, "")),
    };
  }
  if (!best || !endgame.best[first]) {
    const large = endgame.regions
      .filter(({ kind }) => kind === "too large")
      .map(({ name }) => name);
    if (large.length === 0) {
      return {
        title: "The regions are solved, but there is no score",
        sentence: "The search for a line of play reached its limit.",
      };
    }
    const advice = "Go on to a later move, mark dead and living groups, or pick a region.";
    const others = best ? `In the other regions, ${player} does best ${byMoves(best)}. ` : "";
    return {
      title: best ? "Only partly solved, so there is no score" : "Nothing was solved",
      sentence: `Too large to solve: region ${listed(large, MOST_NAMED)}. ${others}${advice}`,
    };
  }
  const outcome = describeBest(best);
  if (isMarkedRegion(endgame)) {
    const warning =
      "This is not the game's score: it adds any komi and prisoners to the region's points, " +
      "and leaves out the rest of the board.";
    return {
      title: `In the marked region, ${player} first: ${outcome}`,
      sentence: `${warning} ${SCORES}`,
    };
  }
  const scope = endgame.scope === "part" ? "In this part of the board, " : "";
  const sentence = `The result of best play by both. ${basis}${SCORES}`;
  return { title: `${scope}${player} first: ${outcome}`, sentence };
}

/**
 * @param {Endgame} endgame
 * @param {string} first
 * @param {Play | null} play the one whose line is shown
 */
export function describeSum(endgame, first, play) {
  const { final, final_count: counted } = endgame;
  const solved = endgame.mast && endgame.best[first] && play?.result;
  const sum =
    final && counted
      ? sumOfCount(endgame, counted, parseScore(final))
      : solved &&
        sumOfPlay(endgame, parseFraction(solved), `Best play, with ${capitalised(first)} first`);
  if (!sum) {
    return [];
  }
  const { terms, result } = sum;
  const rows = terms.map(([label, points]) => [label, notation(spellPoints(points))]);
  rows.push(["Total", notation(`${spellPoints(result)} (${spellScore(result)})`)]);
  return [heading("How the result adds up"), table(["Part", "Black's lead"], rows)];
}

/** A ko has two more rows, for the komasters. @param {Region} region */
function regionRows(region) {
  const { name, kind, ko, komaster } = region;
  /**
   * @param {import("./types.js").Thermograph} figures
   * @param {string} remark
   */
  const row = (figures, remark) => [
    name,
    notation(figures.mast ?? figures.mast_range?.join(" to ") ?? ""),
    notation(figures.temperature ?? figures.temperature_range?.join(" to ") ?? ""),
    remark,
    notation(region.chilled ?? ""),
    notation(region.value ?? ""),
  ];
  return komaster && ko !== "undecided"
    ? [
        row(region, `${ko} ko`),
        row(komaster.black, "Black komaster"),
        row(komaster.white, "White komaster"),
      ]
    : [row(region, kind === "seki" ? kind : (region.play ?? kind))];
}

/** @param {Endgame} endgame */
export function describeRegions({ regions }) {
  if (regions.length === 0) {
    return [];
  }
  const koTerms = regions.some(({ komaster }) => komaster) && {
    Komaster: "is the player with just enough threats to win the ko.",
    Placid: "kos have the same count whoever that is, and hyperactive ones do not.",
  };
  const headings = ["Region", "Count", "Miai value", "Play", "Chilled", "Game"];
  return [
    heading("The regions in play"),
    table(headings, regions.flatMap(regionRows)),
    glossary({ ...REGION_TERMS, ...koTerms }),
  ];
}

/** Warnings are not folded away. @param {Endgame} endgame */
export function describeAssumptions({ assumptions, rules }) {
  const isWarning = (/** @type {string} */ text) => WARNING.test(text);
  const sentences = assumptions.map(inOwnWords);
  const others = [`The rules are ${rules.name}.`, ...sentences.filter((text) => !isWarning(text))];
  return [...sentences.filter(isWarning).map(hint), folded("What is assumed", ...others.map(hint))];
}
