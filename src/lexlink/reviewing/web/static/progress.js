// How far the checking has come, what the sample says of the rest, and re-scoring.

import { $, ask, counted, make, percent, say } from "./page.js";
import { refuse } from "./turns.js";

const POLL = 1000; // milliseconds, while the server is learning

let progress = {};
let awaited = false; // whether this page has asked for the learning, and so will be told of its end
let polling;

export const dueInSample = () => progress.due;

export async function showProgress() {
  progress = await ask("progress");
  const { lexemes, checked, changed, waiting, sampled, needed, drawn, estimate, learning } = progress;
  Object.assign($("bar"), { max: lexemes, value: checked });
  $("progress").textContent =
    `${checked.toLocaleString("en")} of ${counted(lexemes, "lexeme")} checked` +
    (changed ? `, ${changed.toLocaleString("en")} changed` : "");
  const invitation = sampled < needed ? `check a sample (${sampled} of ${needed})` : "check a larger sample";
  const figure = estimate ? `about ${percent(estimate.precision)} right` : drawn > needed ? invitation : "too few to sample";
  $("estimate").replaceChildren("Unchecked links:", make("u", {}, figure));
  $("estimate").hidden = !waiting;
  $("sample-text").replaceChildren(...aboutSample(progress).map((text) => make("p", {}, text)));
  $("go-on").hidden = drawn <= needed;
  $("sample-at-risk").hidden = !sampled;
  $("sample-at-risk").textContent =
    `If the scores change, your sample of ${counted(sampled, "lexeme")} is discarded with its estimate, ` +
    "since the model has then learned from it. A new sample starts.";
  showLearning(learning || awaited);
  if (learning) awaitLesson();
}

function aboutSample({ sampled, needed, drawn, due, estimate }) {
  if (drawn <= needed) {
    return [`Only ${counted(drawn, "lexeme")} could be sampled, which is too few for an estimate. Check them all instead.`];
  }
  const finding = estimate
    ? `Of the links that nobody has checked, about ${percent(estimate.precision)} are right. That is judged from ` +
      `${counted(sampled, "lexeme")} taken at random, so the true share may well be anywhere from ` +
      `${percent(estimate.low)} to ${percent(estimate.high)}. The more you check, the narrower this gets.`
    : "Check some lexemes taken at random, and lexlink estimates how many of the other links are right. " +
      `${needed} give a first figure, and 100 a useful one. The sample has ${sampled} so far.`;
  const rule = "They count only in their order, so that skipping hard ones cannot flatter the figure.";
  return [finding, due ? `${rule} The next is “${due.lemma}”.` : rule];
}

/** A skipped lexeme holds up the sample, which would otherwise stop growing without a word. */
export function showSkipped(skipped) {
  const held = skipped.find(({ id }) => id === progress.due?.id);
  $("skipped").hidden = !held;
  $("skipped").firstElementChild.textContent =
    held && `The sample stops at “${held.lemma}”. Lexemes after it count only once it is checked.`;
}

function showLearning(learning) {
  Object.assign($("rescore"), { disabled: learning, textContent: learning ? "Re-scoring…" : "Re-score" });
}

export async function rescore() {
  showLearning(true);
  awaited = true;
  const lesson = await ask("rescore", {}).catch(({ message }) => ({ error: message }));
  awaited = false;
  showLesson(lesson);
}

/** For learning that began before a reload, or in another tab. */
function awaitLesson() {
  if (awaited || polling) return;
  polling = setTimeout(async () => {
    const { learning, lesson } = await ask("progress").catch(({ message }) => ({ lesson: { error: message } }));
    polling = null;
    if (learning) awaitLesson();
    else showLesson(lesson);
  }, POLL);
}

function showLesson({ error, improved, lexemes }) {
  showLearning(false);
  if (error) return refuse({ heading: "Not scored again", message: error });
  const source = `Learning from ${counted(lexemes, "lexeme")}`;
  if (!improved) return say(`${source} gave no clear gain, so the scores and the sample stay as they are`);
  say(`${source} made the model better. The undecided links have new scores, and the sample starts again`);
  dispatchEvent(new Event("rescored"));
}
