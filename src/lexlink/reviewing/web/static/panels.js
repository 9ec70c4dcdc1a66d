// What stands around the senses: the heading, the chosen pair, evidence, history and changed senses.

import { $, STATES, counted, make, percent, sentence } from "./page.js";
import { verdict } from "./wires.js";
import { pairName, senseName, stepName } from "./wording.js";

const signature = (who, time) =>
  make("small", {}, `${who}, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`);

export function showSheet(sheet) {
  const { lexeme, homograph, state, history, pairs, judge } = sheet;
  document.title = `${lexeme.lemma} – lexlink`;
  Object.assign($("lemma"), { textContent: lexeme.lemma, lang: lexeme.left[0]?.language ?? "" });
  $("homograph").textContent = homograph;
  $("pos").textContent = lexeme.pos;
  Object.assign($("state"), { textContent: STATES[state], className: `badge ${state}` });
  showJudge(judge, pairs);
  $("history").replaceChildren(...history.map(stepRow));
  showChanges(sheet);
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

function stepRow(step) {
  const [short, full] = [stepName(step, 12), stepName(step, Infinity)].map(sentence);
  const pairs = short === full ? make("p", {}, full) : make("details", {}, make("summary", {}, short), full);
  return make(
    step.undone_at ? "li.undone" : "li",
    {},
    step.comment && make("p.comment", { dir: "auto" }, step.comment),
    (step.verdicts.length > 0 || !step.comment) && pairs,
    signature(step.reviewer, step.time),
    step.undone_at && signature(`undone by ${step.undone_by}`, step.undone_at),
  );
}

function showChanges({ state, changes, lapsed, pairs }) {
  $("lapsed").hidden = state !== "changed";
  if (state !== "changed") return;
  const sense = (text) => make("span", { dir: "auto" }, text);
  const row = (old) =>
    make("li", {}, sense(old.left_text), make("b", {}, old.linked ? (old.relation ?? "linked") : "no link"),
      sense(old.right_text), signature(old.reviewer, old.time));
  const [links, rejections] = [1, 0].map((linked) => lapsed.filter((old) => old.linked === linked).map(row));
  const summary = make("summary", {}, counted(rejections.length, "rejected pair"));
  const advice = pairs.length
    ? "Senses have changed since this lexeme was checked. Check their links; Enter settles it."
    : "This lexeme is no longer in the inputs. Enter takes it off the list.";
  $("lapsed").replaceChildren(
    make("p", {}, advice),
    make("ul", {}, pairs.length > 0 && changes.map(changeRow)),
    lapsed.length ? make("p", {}, "These decisions no longer apply:") : "",
    make("ul", {}, links),
    rejections.length ? make("details", { open: !links.length }, summary, make("ul", {}, rejections)) : "",
  );
}

function changeRow({ side, position, wording }) {
  const all = (wanted) => wording.every(([kind]) => kind === wanted);
  const name = position === null ? "Gone" : `${senseName(side, position)} ${all("added") ? "is new" : "has changed"}`;
  const words = wording.flatMap(([kind, text]) => [make({ kept: "span", removed: "del", added: "ins" }[kind], {}, text), " "]);
  const unseen = all("kept") && make("small", {}, "(not in these words, but in its examples, labels or place)");
  return make("li.change", {}, make("b", {}, name), make("span", { dir: "auto" }, words, unseen));
}

export function showPair(pair) {
  if (!pair) return $("pair").replaceChildren("No pair");
  const state = verdict(pair) + (pair.linked && pair.relation !== "exact" ? ` as ${pair.relation}` : "");
  const detail = pair.decided ? state : `${state}, ${percent(pair.probability)}`;
  $("pair").replaceChildren(make("b", {}, pairName(pair)), detail, opinion(pair));
}

export function showReasons(pair, reasons = []) {
  const rows = reasons.map(({ text, effect, weight }) => {
    const heading = weight && `${sentence(weight)}, ${effect < 0 ? "against" : "in favour"}`;
    return make(effect < 0 ? "li.against" : "li", {}, heading && make("b", {}, heading), `${sentence(text)}.`);
  });
  const cause = reasons.some(({ effect, weight }) => effect || weight)
    ? "What counted most comes first."
    : "No single piece of evidence decided that.";
  $("outcome").textContent = pair ? `lexlink’s confidence in ${pairName(pair)} is ${percent(pair.probability)}. ${cause}` : "";
  $("reasons").replaceChildren(...rows);
}
