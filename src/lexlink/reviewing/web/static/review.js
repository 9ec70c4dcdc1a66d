// What a reviewer can do, and the keys and buttons that do it.

import { Board } from "./board.js";
import { $, ask, counted, make, request, say } from "./page.js";
import { showPair, showReasons, showSheet } from "./panels.js";
import { Queue, showProgress } from "./queue.js";

const KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right", j: "nextLink", k: "previousLink",
  a: "accept", r: "reject", n: "alone", 1: "exact", 2: "broader", 3: "narrower", 4: "related",
  enter: "finish", s: "next", b: "previous", u: "undo", e: "evidence", c: "comment",
  "/": "search", x: "export", "?": "help",
};
const REPEATING = ["up", "down", "nextLink", "previousLink", "next", "previous"];

const main = document.querySelector("main");
const filters = $("filters").elements;
const board = new Board(inTurn);
const queue = new Queue((id) => inTurn(() => open(id)));
const done = JSON.parse(sessionStorage.done ?? "[]"); // this tab's steps, to be undone
let sheet, ahead, evidence, pointing, typing;
let [turn, waiting, failures] = [Promise.resolve(), 0, 0];

/** Acts run one after another, so none is lost to fast typing. Those typed behind a failure are dropped. */
function inTurn(act) {
  const known = failures;
  main.ariaBusy = ++waiting > 0;
  turn = turn
    .then(async () => {
      if (known !== failures) return;
      await act();
      if (sheet) await showChoice();
    })
    .catch(fail)
    .finally(() => (main.ariaBusy = --waiting > 0));
}

function fail(error) {
  failures++;
  say(error.message[0].toUpperCase() + error.message.slice(1), "failure");
}

async function showChoice() {
  showPair(board);
  if ($("evidence").hidden) return;
  evidence ??= await ask(`lexemes/${sheet.id}/evidence`);
  showReasons(evidence[sheet.pairs.indexOf(board.pair)]);
}

function show(next) {
  sheet = next;
  [$("sheet").hidden, $("nothing").hidden] = [!sheet, Boolean(sheet)];
  history.replaceState(null, "", sheet ? `#${sheet.id}` : "#");
  queue.show(sheet);
  if (!sheet) return;
  showSheet(sheet);
  board.show(sheet);
}

async function open(id) {
  const next = id && (ahead?.id === id ? ahead : await ask(`lexemes/${id}`));
  evidence = ahead = null;
  show(next);
  if (next) setTimeout(() => fetchAhead(next).catch(() => {}), 100);
}

/** Should the lexeme change elsewhere before it is shown, its version will refuse any step on it. */
async function fetchAhead(shown) {
  const { id, lemma } = queue.following ?? {};
  // Homographs share a history, which a step on this one would change.
  if (!id || sheet !== shown || lemma === shown.lexeme.lemma) return;
  const fetched = await ask(`lexemes/${id}`);
  if (sheet === shown) ahead = fetched;
}

async function restart(id) {
  ahead = null;
  await queue.load({ afresh: true });
  await open(id || queue.lexemes[0]?.id);
}

/** The page changes only once the server has the change on disk. */
async function write(id, route, body) {
  try {
    return await ask(`lexemes/${id}/${route}`, body);
  } catch (error) {
    ahead = null;
    if (error.conflict) await open(id).catch(() => restart());
    throw new Error(`Not saved: ${error.message}`, { cause: error });
  }
}

async function save(step) {
  const after = await write(sheet.id, "steps", { version: sheet.version, ...step });
  done.push([after.id, after.history[0].id]);
  saved("Saved");
  return after;
}

function saved(message) {
  sessionStorage.done = JSON.stringify(done.slice(-500));
  say(message, "passing");
  // After the next lexeme has been asked for, which matters more.
  setTimeout(() => showProgress().catch(() => {}), 150);
}

const relations = () => !$("relations").hidden;
const link = (pair, relation = pair.relation) => [pair.left, pair.right, true, relations() ? relation : null];
const noLink = (pair) => [pair.left, pair.right, false, null];
const decide = (verdicts) => verdicts.length > 0 && save({ verdicts }).then(show);
const chosen = () => (board.pair ? [board.pair] : []);
const relate = (relation) => () => relations() && decide(chosen().map((pair) => link(pair, relation)));

async function move(direction) {
  const id = await queue.neighbour(direction);
  if (id) await open(id);
  else say(`This is the ${direction > 0 ? "end" : "start"} of the list`, "passing");
}

const ON_SHEET = {
  up: () => board.moveSense(-1),
  down: () => board.moveSense(1),
  left: () => board.point({}, "left"),
  right: () => board.point({}, "right"),
  nextLink: () => board.moveLink(1),
  previousLink: () => board.moveLink(-1),
  accept: () => decide(chosen().map((pair) => link(pair))),
  reject: () => decide(chosen().map(noLink)),
  alone: () => decide(board.pairs().map(noLink)),
  ...Object.fromEntries(["exact", "broader", "narrower", "related"].map((name) => [name, relate(name)])),
  async finish() {
    const verdicts = sheet.pairs.filter((pair) => pair.linked && !pair.decided).map((pair) => link(pair));
    const pending = sheet.state !== "checked" || sheet.pairs.some((pair) => !pair.decided);
    const after = pending ? await save({ verdicts, finish: true }) : sheet;
    queue.note(after);
    const id = await queue.neighbour(1);
    if (id) return open(id);
    show(after);
    // What was skipped comes round again.
    await (filters.state.value === "open" ? restart() : move(1));
  },
  evidence: () => ($("evidence").hidden = !$("evidence").hidden),
  closeNotes: () => ($("notes").hidden = true),
};

const ANYWHERE = {
  next: () => move(1),
  previous: () => move(-1),
  more: () => queue.load(),
  async undo() {
    const [id, step] = done.at(-1) ?? [sheet?.id, sheet?.history.find((entry) => !entry.undone_at)?.id];
    if (!step) return say("Nothing to undo here", "passing");
    const undone = await write(id, "undo", { step }).catch((error) => {
      if (error.cause.conflict) done.pop();
      throw error;
    });
    done.pop();
    evidence = ahead = null;
    show(undone);
    saved("Undone");
  },
  sample() {
    $("filters").reset();
    filters.order.value = "sample";
    return restart();
  },
};

// These do not wait their turn: what is typed next belongs in the field, and checking goes on while it learns.
const AT_ONCE = {
  search: () => filters.text.select(),
  export: () => $("export").showModal(),
  help: () => $("help").showModal(),
  comment() {
    $("notes").hidden = false;
    $("comment").elements.text.focus();
  },
  async rescore(button) {
    button.disabled = true;
    say("Learning from what has been checked…");
    const outcome = await ask("rescore", {}).finally(() => (button.disabled = false));
    const scores = `F1 ${outcome.before.toFixed(2)} before, ${outcome.after.toFixed(2)} after`;
    const source = `${counted(outcome.lexemes, "lexeme")} (${scores})`;
    say(outcome.improved ? `Scored again, after learning from ${source}` : `Scores kept: no clear gain from ${source}`);
    if (outcome.improved) inTurn(() => Promise.all([restart(sheet?.id), showProgress()]));
  },
};

function perform(name, button) {
  if (name in AT_ONCE) Promise.resolve(AT_ONCE[name](button)).catch(fail);
  else inTurn(ANYWHERE[name] ?? (() => sheet && ON_SHEET[name]()));
}

addEventListener("pointerdown", () => (pointing = true));
addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  // Enter is for accepting, and should not press again what the mouse pressed.
  if (button && detail && !button.closest("dialog")) main.focus();
  if (button?.dataset.do) perform(button.dataset.do, button);
});

addEventListener("keydown", (event) => {
  pointing = false;
  if (event.target.closest("dialog") || event.isComposing) return;
  if (event.key === "Escape") {
    $("notes").hidden = true;
    say("");
    return main.focus();
  }
  if (event.target.closest("input, textarea, select") || event.altKey) return;
  if (event.key === "Enter" && event.target.closest("button, summary")) return;
  // On a keyboard of another script, a letter counts by its place.
  const key = (/^[ -~]/.test(event.key) ? event.key : event.code.replace(/^Key|^Digit/, "")).toLowerCase();
  const name = event.ctrlKey || event.metaKey ? key === "z" && !event.shiftKey && "undo" : KEYS[key];
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || (REPEATING.includes(name) && !waiting)) perform(name);
});

$("filters").oninput = ({ target }) => {
  // A search looks among the checked lexemes too.
  if (target === filters.text && ["", "open"].includes(filters.state.value)) {
    filters.state.value = target.value ? "" : "open";
  }
  if (pointing && target !== filters.text) main.focus();
  clearTimeout(typing);
  if (target === filters.text) typing = setTimeout(() => inTurn(() => restart()), 200);
  else inTurn(() => restart());
};
$("filters").onsubmit = (event) => {
  event.preventDefault();
  clearTimeout(typing);
  inTurn(() => restart());
  main.focus();
};

$("comment").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("comment").requestSubmit();
};
$("comment").onsubmit = (event) => {
  event.preventDefault();
  const comment = event.target.elements.text.value.trim();
  if (comment) inTurn(() => save({ comment }).then(show).then(() => $("comment").reset()));
  main.focus();
};

$("export").onsubmit = ({ target, submitter }) => {
  if (submitter.value !== "download") return;
  inTurn(async () => {
    const response = await request(`export?${new URLSearchParams(new FormData(target))}`);
    const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
};

inTurn(async () => {
  const project = await ask("project");
  const [left, right] = project.task === "link" ? project.inputs : ["Senses", "Translations"];
  Object.assign($("project"), { textContent: project.name, title: `${project.reviewer}; method ${project.method}` });
  [$("left-name").textContent, $("right-name").textContent] = [left || "Left", right || "Right"];
  document.body.classList.toggle("uncalibrated", !project.calibrated);
  filters.state.querySelector("[value=disputed]").hidden = !project.judged;
  $("relations").hidden = project.task !== "link";
  filters.pos.append(...project.parts_of_speech.map((pos) => new Option(pos)));
  $("export").querySelector("select").append(...project.formats.map((format) => new Option(format)));
  await Promise.all([restart(Number(location.hash.slice(1))).catch(() => restart()), showProgress()]);
  main.focus();
});
