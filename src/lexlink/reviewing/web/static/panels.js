// What stands around the senses: the heading, the chosen pair, evidence, history and lapsed decisions.

import { $, STATES, counted, make, percent } from "./page.js";
import { verdict } from "./wires.js";

const signature = (who, time) =>
  make("small", {}, `${who}, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`);

export function showSheet({ lexeme, state, history, lapsed, pairs, judge }) {
  document.title = `${lexeme.lemma} – lexlink`;
  Object.assign($("lemma"), { textContent: lexeme.lemma, lang: lexeme.left[0]?.language ?? "" });
  $("pos").textContent = lexeme.pos;
  Object.assign($("state"), { textContent: STATES[state], className: `badge ${state}` });
  showJudge(judge, pairs);
  const comments = history.filter((step) => step.comment && !step.undone_at).length;
  $("comments").replaceChildren(comments ? make("b", {}, counted(comments, "comment")) : "Comment");
  $("history").replaceChildren(...history.map(stepRow));
  showLapsed(lapsed, pairs.length > 0);
}

function showJudge(judge, pairs) {
  $("judge").hidden = !judge;
  if (!judge) return;
  const disputed = pairs.filter((pair) => pair.disputed && !pair.decided).length;
  Object.assign($("judge"), {
    textContent: disputed ? `${judge.llm} disputes ${counted(disputed, "pair")}` : `Judged by ${judge.llm}`,
    title: `A language model, trusted ${percent(judge.trust)}`,
    className: disputed ? "badge disputed" : "badge unchecked",
  });
}

/** What the language model said of a pair, if one was asked. */
function opinion({ sureness, disputed }) {
  if (sureness === null) return "";
  return make(disputed ? "small.disputed" : "small", {}, `model: ${sureness ? percent(sureness) : "no link"}`);
}

function stepRow({ comment, decided, accepted, reviewer, time, undone_by, undone_at }) {
  const counts = [accepted && `${accepted} accepted`, decided > accepted && `${decided - accepted} rejected`];
  return make(
    undone_at ? "li.undone" : "li",
    {},
    make(comment ? "p.comment" : "p", { dir: "auto" }, comment || counts.filter(Boolean).join(", ") || "Checked"),
    signature(reviewer, time),
    undone_at && signature(`undone by ${undone_by}`, undone_at),
  );
}

function showLapsed(lapsed, exists) {
  const sense = (old, side) => make(old[`${side}_changed`] ? "mark" : "span", { dir: "auto" }, old[`${side}_text`]);
  const row = (old) =>
    make("li", {}, sense(old, "left"), make("b", {}, old.linked ? (old.relation ?? "linked") : "no link"),
      sense(old, "right"), signature(old.reviewer, old.time));
  const [links, rejections] = [1, 0].map((linked) => lapsed.filter((old) => old.linked === linked).map(row));
  const cause = exists ? "The marked senses have changed or are gone" : "This lexeme is no longer in the inputs";
  const summary = make("summary", {}, counted(rejections.length, "rejected pair"));
  $("lapsed").hidden = !lapsed.length;
  $("lapsed").replaceChildren(
    make("p", {}, `${cause}, so these decisions no longer apply.`),
    make("ul", {}, links),
    rejections.length ? make("details", { open: !links.length }, summary, make("ul", {}, rejections)) : "",
  );
}

export function showPair(board) {
  const { pair } = board;
  const name = pair && `${board.number("left", pair.left)} – ${board.number("right", pair.right)}`;
  const detail = pair && (pair.decided ? verdict(pair) : percent(pair.probability));
  $("pair").replaceChildren(...(pair ? [make("b", {}, name), detail, opinion(pair)] : ["No pair"]));
  $("accept").textContent = pair?.linked ? "Accept" : "Add link";
  for (const button of $("relations").children) {
    button.ariaPressed = Boolean(pair?.linked) && button.dataset.do === pair.relation;
  }
}

export function showReasons(reasons = []) {
  const largest = Math.max(...reasons.map(({ effect }) => Math.abs(effect)), 1e-9);
  const rows = reasons.map(({ text, effect }) => {
    const weight = make("span.weight", {});
    weight.style.setProperty("--share", Math.abs(effect) / largest);
    const points = `${effect < 0 ? "−" : "+"}${Math.round(100 * Math.abs(effect))}`;
    return make(effect < 0 ? "li.against" : "li", {}, make("p", {}, text, make("b", {}, points)), weight);
  });
  $("reasons").replaceChildren(...(rows.length ? rows : [make("li", {}, "No single piece of evidence moves this pair.")]));
}
