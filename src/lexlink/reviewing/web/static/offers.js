// The decisions on offer. Each has its label beside its step, so that a button says what it will do.

import { $ } from "./page.js";
import { pairName, senseName } from "./wording.js";

const RELATIONS = {
  exact: "the two mean the same",
  broader: "the left sense is the wider",
  narrower: "the left sense is the narrower",
  related: "the two overlap",
};
export const DECISIONS = ["accept", "share", "reject", "alone", "finish", ...Object.keys(RELATIONS)];

const noLink = (pair) => [pair.left, pair.right, false, null];

/** By name, a `label` with either a `step` or an `obstacle`. What makes no sense here is left out. */
export function offers(board, edition) {
  const link = (pair, relation = pair.relation) => [pair.left, pair.right, true, edition ? null : relation];
  return {
    ...(board.pair && (edition ? onBox(board, link) : onPair(board.pair, link))),
    reject: board.pair && { label: `Reject ${pairName(board.pair)}`, step: { verdicts: [noLink(board.pair)] } },
    alone: board.pairs().length > 0 && alone(board),
    finish: finish(board.sheet, link),
  };
}

function onPair(pair, link) {
  const name = pairName(pair);
  const related = Object.entries(RELATIONS).map(([relation, meaning]) => [
    relation,
    { label: `Accept ${name} as ${relation}: ${meaning}`, step: { verdicts: [link(pair, relation)] } },
  ]);
  const label = `${pair.linked ? "Accept" : "Add link"} ${name}`;
  return { accept: { label, step: { verdicts: [link(pair)] } }, ...Object.fromEntries(related) };
}

/** A translation box mostly has one sense, so to attach it is to take it from any other. */
function onBox(board, link) {
  const { pair } = board;
  const [box, sense] = [`box ${senseName("right", pair.right)}`, senseName("left", pair.left)];
  const others = board.pairs("right").filter((other) => other.linked && other !== pair);
  const step = { verdicts: [link(pair), ...others.map(noLink)] };
  if (!others.length) return { accept: { label: `Attach ${box} to ${sense}`, step } };
  const theirs = others.map((other) => senseName("left", other.left)).join(", ");
  return {
    accept: { label: pair.linked ? `Keep ${box} on ${sense} only` : `Move ${box} from ${theirs} to ${sense}`, step },
    share: { label: `Attach it to ${theirs} and ${sense}`, step: { verdicts: [pair, ...others].map((each) => link(each)) } },
  };
}

function alone(board) {
  const sense = senseName(board.side, board.cursor[board.side]);
  const label = `No counterpart for ${sense}`;
  const accepted = board.pairs().find((pair) => pair.decided && pair.linked);
  if (accepted) return { label, obstacle: `${pairName(accepted)} is accepted; reject that link first` };
  return { label, step: { verdicts: board.pairs().map(noLink) } };
}

function finish({ pairs, state }, link) {
  const open = pairs.filter((pair) => !pair.decided);
  const verdicts = open.filter((pair) => pair.linked).map((pair) => link(pair));
  const links = pairs.filter((pair) => pair.linked).length;
  let label = `Accept ${links === 1 ? "the link" : links === 2 ? "both links" : `all ${links} links`}`;
  if (!open.length) label = state === "changed" ? "Settle the changes" : "Next lexeme";
  else if (!links) label = "Reject every pair";
  else if (open.length > verdicts.length) label += ", reject the rest";
  return { label, step: { verdicts, finish: true } };
}

export function showOffers(board, edition) {
  const offered = offers(board, edition);
  for (const button of $("offers").querySelectorAll("button:not(.quiet)")) {
    const name = button.dataset.do;
    const { label = "", obstacle } = offered[name] || {};
    Object.assign(button, { hidden: !label, disabled: Boolean(obstacle), title: obstacle ?? "" });
    if (!(name in RELATIONS)) button.firstElementChild.textContent = label;
    else Object.assign(button, { title: label, ariaPressed: name === board.pair?.relation });
  }
}
