// When an act may run: one after another, only on what was on screen, and never past a refusal.

import { $, say, sentence } from "./page.js";

const GLANCE = 350; // milliseconds. A decision that comes sooner is a double click, or was typed ahead

const main = document.querySelector("main");
let turn = Promise.resolve();
let waiting = 0;
let refusals = 0;
let views = 0;
let glancing, afterEach;

export const isBusy = () => waiting > 0;
export const afterEveryTurn = (act) => (afterEach = act);

/** Acts run one after another, so none is lost to fast typing. Those typed behind a refusal are dropped. */
export function inTurn(act) {
  const known = refusals;
  main.ariaBusy = ++waiting > 0;
  turn = turn
    .then(() => known === refusals && act())
    .catch(refuse)
    .then(afterEach)
    .catch(refuse)
    .finally(() => (main.ariaBusy = --waiting > 0));
}

/** For an act on what is on screen now. It is dropped if something else is there by its turn. */
export function onShown(act) {
  const known = views;
  inTurn(() => (known === views ? act() : ignore()));
}

/** For a decision, which also needs time to have looked. */
export function onSeen(act) {
  if (main.classList.contains("fresh")) ignore();
  else onShown(act);
}

/** Something has come on screen that the reviewer has yet to see. */
export function newView() {
  views++;
  allowGlance();
}

function allowGlance() {
  main.classList.add("fresh");
  clearTimeout(glancing);
  glancing = setTimeout(() => main.classList.remove("fresh"), GLANCE);
}

/** The rest of a burst of keys is ignored too, since it rests on this one. */
function ignore() {
  allowGlance();
  say("A key or click was ignored: it came before you could see this", "passing");
}

/** Nothing more happens until the reviewer has closed the message. */
export function refuse({ heading = "That did not work", message }) {
  refusals++;
  say("");
  if ($("refusal").open) return;
  $("refused").textContent = heading;
  $("cause").textContent = `${sentence(message)}.`;
  $("refusal").showModal();
}

/** For a `catch`, to say what it was that failed. */
export const headed = (heading) => (error) => {
  throw Object.assign(error, { heading });
};
