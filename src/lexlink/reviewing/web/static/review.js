// The keys and buttons, and what each of them does.

import { writeComment } from "./comments.js";
import * as desk from "./desk.js";
import { offerExport } from "./export.js";
import { DECISIONS } from "./offers.js";
import { $, ask, memory, say } from "./page.js";
import { dueInSample, rescore, showProgress } from "./progress.js";
import { filters } from "./queue.js";
import { afterEveryTurn, headed, inTurn, isBusy, onSeen, onShown } from "./turns.js";

const KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right", j: "nextLink", k: "previousLink",
  a: "accept", t: "share", r: "reject", n: "alone", 1: "exact", 2: "broader", 3: "narrower", 4: "related",
  enter: "finish", s: "next", b: "previous", u: "undo", y: "redo", e: "evidence", c: "comment",
  "/": "search", x: "export", "?": "help",
};
const REPEATING = ["up", "down", "nextLink", "previousLink", "next", "previous"];

const { board, queue } = desk;
const main = document.querySelector("main");
let pointing, typing;

// These change the project, and so need a lexeme that has been seen.
const WRITING = {
  ...Object.fromEntries(DECISIONS.map((name) => [name, () => desk.decide(name)])),
  undo: desk.undo,
  redo: desk.redo,
};

const ON_SHEET = {
  up: () => board.moveSense(-1),
  down: () => board.moveSense(1),
  left: () => board.point({ left: board.cursor.left }, "left"),
  right: () => board.point({ right: board.cursor.right }, "right"),
  nextLink: () => board.moveLink(1),
  previousLink: () => board.moveLink(-1),
};

const ANYWHERE = {
  next: () => desk.move(1),
  previous: () => desk.move(-1),
  more: () => queue.load(),
  due: () => desk.open(dueInSample().id),
  clear: () => filterAfresh("errors"),
  sample: () => filterAfresh("sample"),
  evidence: () => ($("evidence").hidden = !$("evidence").hidden),
  closeNotes: () => ($("notes").hidden = true),
};

// These do not wait their turn: what is typed next belongs in the field, and checking goes on while it learns.
const AT_ONCE = {
  search: () => filters.text.select(),
  comment: writeComment,
  export: () => $("export").showModal(),
  help: () => $("help").showModal(),
  aboutSample: () => $("sample").showModal(),
  aboutRescore: () => $("learn").showModal(),
  rescore,
};

function filterAfresh(order) {
  $("filters").reset();
  filters.order.value = order;
  return desk.restart();
}

function perform(name) {
  if (name in AT_ONCE) AT_ONCE[name]();
  else if (name in ANYWHERE) inTurn(ANYWHERE[name]);
  else if (name === "undo" && desk.undoElsewhere()) onShown(desk.undo);
  else if (name in WRITING) onSeen(() => desk.sheet && WRITING[name]());
  else onShown(() => desk.sheet && ON_SHEET[name]());
}

addEventListener("pointerdown", () => (pointing = true));
addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  const name = button?.dataset.do;
  // Enter is for accepting, and should not press again what the mouse pressed.
  if (button && detail && !button.closest("dialog")) main.focus();
  // By the second click of a double one, the button may stand for something else.
  if (name && !(detail > 1 && name in WRITING)) perform(name);
});

addEventListener("keydown", (event) => {
  pointing = false;
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  if (event.key === "Escape") return escape(event);
  if (event.target.closest("form") || event.altKey) return;
  if (event.key === "Enter" && event.target.closest("button, summary")) return;
  // On a keyboard of another script, a letter counts by its place.
  const key = (/^[ -~]/.test(event.key) ? event.key : event.code.replace(/^Key|^Digit/, "")).toLowerCase();
  const chord = key === "z" && (event.shiftKey ? "redo" : "undo");
  const name = event.ctrlKey || event.metaKey ? chord : KEYS[key];
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || (REPEATING.includes(name) && !isBusy())) perform(name);
});

function escape(event) {
  if (event.target === filters.text && filters.text.value) {
    filters.text.value = "";
    filter(filters.text);
  }
  $("notes").hidden = true;
  say("");
  main.focus();
}

function filter(field, delay = 0) {
  // A search looks among the checked lexemes too.
  if (field === filters.text && ["", "open"].includes(filters.state.value)) filters.state.value = field.value ? "" : "open";
  clearTimeout(typing);
  if (delay) typing = setTimeout(() => inTurn(desk.restart), delay);
  else inTurn(desk.restart);
}

$("filters").oninput = ({ target }) => {
  if (pointing && target !== filters.text) main.focus();
  filter(target, target === filters.text ? 200 : 0);
};
$("filters").onsubmit = (event) => {
  event.preventDefault();
  filter();
  main.focus();
};

$("comment").onsubmit = (event) => {
  event.preventDefault();
  onShown(desk.comment);
  main.focus();
};

addEventListener("hashchange", () => {
  const id = Number(location.hash.slice(1));
  if (id) inTurn(() => desk.open(id));
});
addEventListener("rescored", () => inTurn(() => Promise.all([desk.restart(desk.sheet?.id), showProgress()])));

afterEveryTurn(desk.showChoice);
inTurn(async () => {
  const project = await ask("project").catch(headed("The project cannot be opened"));
  const edition = project.task === "attach";
  const [left, right] = edition ? ["Senses", "Translation boxes"] : project.inputs;
  memory.project = project.key;
  Object.assign($("project"), { textContent: project.name, title: `Method ${project.method}` });
  $("reviewer").textContent = `Reviewing as ${project.reviewer}`;
  [$("left-name").textContent, $("right-name").textContent] = [left || "Left", right || "Right"];
  $("hint").textContent = edition
    ? "To move a box: click it, then “Pair with” on a sense"
    : "To add a link: click a sense, then “Pair with”";
  document.body.classList.toggle("uncalibrated", !project.calibrated);
  filters.state.querySelector("[value=disputed]").hidden = !project.judged;
  filters.pos.append(...project.parts_of_speech.map((pos) => new Option(pos)));
  offerExport(project.formats);
  await desk.start(project);
  main.focus();
});
