// The lexeme on screen: going to another, and saving, undoing and redoing steps on it.

import { Board } from "./board.js";
import { draftOn, forgetDraft, showComment } from "./comments.js";
import { offers, showOffers } from "./offers.js";
import { $, ask, memory, say } from "./page.js";
import { showPair, showReasons, showSheet } from "./panels.js";
import { showProgress, showSkipped } from "./progress.js";
import { Queue, filters } from "./queue.js";
import { inTurn, newView } from "./turns.js";
import { stepName } from "./wording.js";

export const board = new Board();
export const queue = new Queue((id) => inTurn(() => open(id)));
export let sheet;

let edition, ahead, evidence, counting;
let done = []; // this tab's steps, the latest last
let undone = []; // of those on the lexeme shown
let justFinished = false; // whether it was the last step that moved on to this lexeme

export async function start(project) {
  edition = project.task === "attach";
  done = memory.read("done", []);
  const id = Number(location.hash.slice(1));
  await Promise.all([queue.restore(), showProgress()]);
  await open(id || queue.skipped[0]?.id).catch(() => restart());
}

function show(next) {
  const same = next && next.id === sheet?.id;
  // A decision can move a box, and so propose a link that was not there to be seen.
  if (!same || next.pairs.some((pair, n) => pair.linked && !pair.decided && !sheet.pairs[n]?.linked)) newView();
  if (!same) [undone, justFinished] = [[], false];
  if (!same && sheet && draftOn(sheet.id)) say(`Your unsent comment stays with “${sheet.lexeme.lemma}”`, "passing");
  sheet = next;
  [$("sheet").hidden, $("nothing").hidden] = [!sheet, Boolean(sheet)];
  queue.show(sheet);
  if (!sheet) return;
  showSheet(sheet);
  showComment(sheet);
  board.show(sheet);
}

/** All that depends on the chosen pair, or on the steps so far. */
export function showChoice() {
  if (!sheet) return;
  showPair(board.pair);
  showOffers(board, edition);
  showSkipped(filters.order.value === "sample" ? queue.skipped : []);
  const [elsewhere, last] = [undoElsewhere(), entry(sheet.undoable)];
  $("undo").textContent = elsewhere ? `Undo on “${elsewhere.lemma}”…` : last ? `Undo: ${stepName(last)}` : "Undo";
  $("undo").parentElement.disabled = !elsewhere && !last;
  $("redo").textContent = undone.length ? `Redo: ${stepName(undone.at(-1))}` : "";
  $("redo").parentElement.hidden = !undone.length;
  if (!$("evidence").hidden) showEvidence();
}

/** The model may take seconds to load, and no key waits for that. */
async function showEvidence() {
  showReasons();
  $("outcome").textContent = "Weighing the evidence…";
  const asked = (evidence ??= ask(`lexemes/${sheet.id}/evidence`));
  const { reasons, error } = await asked.then((reasons) => ({ reasons }), (error) => ({ error }));
  if (asked !== evidence) return;
  if (error) [$("outcome").textContent, evidence] = [`No evidence: ${error.message}.`, null];
  else showReasons(board.pair, reasons[sheet.pairs.indexOf(board.pair)]);
}

export async function open(id) {
  const next = id && (ahead?.id === id ? ahead : await ask(`lexemes/${id}`));
  evidence = ahead = null;
  show(next || null);
  if (next) setTimeout(() => fetchAhead(next).catch(() => {}), 100);
}

/** Should the lexeme change elsewhere before it is shown, its version will refuse any step on it. */
async function fetchAhead(shown) {
  const { id, lemma } = queue.following ?? {};
  // Homographs can share senses, so a step on this one might change the next.
  if (!id || sheet !== shown || lemma === shown.lexeme.lemma) return;
  const fetched = await ask(`lexemes/${id}`);
  if (sheet === shown) ahead = fetched;
}

export async function restart(id) {
  ahead = null;
  await queue.restart();
  await open(id || queue.lexemes[0]?.id);
}

export async function move(direction) {
  const id = await queue.neighbour(direction);
  if (id) await open(id);
  else say(`This is the ${direction > 0 ? "end" : "start"} of the list`, "passing");
}

const entry = (step) => sheet.history.find(({ id }) => id === step);

/** The page changes only once the server has the change on disk. A refusal names it by its `label`. */
async function write(label, route, body) {
  const { id, lexeme } = sheet;
  try {
    return await ask(`lexemes/${id}/${route}`, body);
  } catch (error) {
    [ahead, undone] = [null, error.conflict ? [] : undone];
    if (error.conflict) await open(id).catch(() => restart());
    const latest = error.conflict && sheet?.id === id && sheet.history[0];
    const who = latest && (latest.undone_at ? `${latest.undone_by} undid` : latest.reviewer);
    if (latest) error.message += `.\nIts last step: ${who} ${latest.undone_at ? `“${stepName(latest)}”` : stepName(latest)}`;
    throw Object.assign(error, { heading: `Not saved on “${lexeme.lemma}”: ${label}` });
  } finally {
    // After the next lexeme has been asked for, which matters more.
    clearTimeout(counting);
    counting = setTimeout(() => Promise.all([showProgress(), queue.recount()]).then(showChoice, () => {}), 150);
  }
}

/** Show what a new step has made of the sheet, and say whether there was one. */
function stepped(after, verb) {
  const [step] = after.history;
  const isNew = after.version !== sheet.version;
  if (isNew) {
    keepDone([...done, { id: after.id, lemma: after.lexeme.lemma, step: step.id }]);
    say(`${verb} on “${after.lexeme.lemma}”: ${stepName(step)}`, "passing");
  }
  justFinished = false;
  show(after);
  return isNew;
}

function keepDone(steps) {
  done = steps.slice(-500);
  memory.write("done", done);
}

async function save(label, step) {
  const after = await write(label, "steps", { version: sheet.version, ...step });
  undone = [];
  return stepped(after, "Saved");
}

export async function decide(name) {
  const { label, step, obstacle } = offers(board, edition)[name] || {};
  if (obstacle) say(obstacle, "passing");
  if (!step) return;
  const saved = await save(label, step);
  if (!step.finish) return;
  // At the end of what is to check, whatever was skipped comes round again.
  if (filters.state.value === "open") await open((await queue.neighbour(1)) ?? queue.skipped[0]?.id);
  else await move(1);
  justFinished = saved;
}

export async function comment() {
  const [{ id }, text] = [sheet, draftOn(sheet.id)];
  if (!text) return;
  await save("your comment", { comment: text });
  if (draftOn(id) === text) forgetDraft(id);
  showComment(sheet);
}

/** This tab's last step, if that is the one meant and lies on another lexeme. */
export function undoElsewhere() {
  const last = done.at(-1);
  return last?.id !== sheet?.id && (justFinished || !sheet?.undoable) ? last : undefined;
}

export async function undo() {
  const elsewhere = undoElsewhere();
  if (elsewhere) return returnTo(elsewhere);
  const step = sheet && entry(sheet.undoable);
  if (!step) return say("You have no step to undo here", "passing");
  const after = await write(`Undo “${stepName(step)}”`, "undo", { step: step.id });
  keepDone(done.filter((each) => each.step !== step.id));
  undone.push(step);
  show(after);
  say(`Undone on “${after.lexeme.lemma}”: ${stepName(step)}. Y redoes it`, "passing");
}

/** A step is undone only where it can be seen. */
async function returnTo({ id, lemma }) {
  const before = done;
  keepDone(done.filter((each) => each.id !== id));
  ahead = null;
  await open(id);
  const step = entry(sheet.undoable);
  if (!step) return say(`Your step on “${lemma}” can no longer be undone`, "passing");
  keepDone(before);
  say(`Here you ${stepName(step)}. Press U again to undo that`, "passing");
}

export async function redo() {
  const step = undone.at(-1);
  if (!step) return say("Nothing to redo here", "passing");
  const after = await write(`Redo “${stepName(step)}”`, "redo", { step: step.id, version: sheet.version });
  undone.pop();
  stepped(after, "Redone");
}
