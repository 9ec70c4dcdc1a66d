// The list of lexemes at the side, and the progress at the top.

import { $, STATES, ask, counted, make, percent } from "./page.js";

const PAGE = 50;

/** Lexemes stay listed once checked, so that the reviewer can go back. */
export class Queue {
  lexemes = [];
  current = null;

  constructor(open) {
    this.open = open;
  }

  async load({ afresh = false } = {}) {
    const kept = afresh ? [] : this.lexemes;
    const query = new URLSearchParams(new FormData($("filters")));
    const { lexemes, total } = await ask(`queue?${query}&limit=${kept.length + PAGE}`);
    const known = new Set(kept.map(({ id }) => id));
    this.lexemes = [...kept, ...lexemes.filter(({ id }) => !known.has(id))];
    $("more").hidden = lexemes.length === total;
    if (afresh) $("total").textContent = counted(total, "lexeme");
    $("queue").replaceChildren(...this.lexemes.map((lexeme) => this.#row(lexeme)));
    this.#mark();
  }

  #row(lexeme) {
    lexeme.button = make(
      "button",
      { tabIndex: -1, onclick: () => this.open(lexeme.id) },
      make("bdi", {}, lexeme.lemma),
      make("i", {}, lexeme.pos),
      lexeme.disputed > 0 && make("b.disputed", { title: "The language model disputes the offline score" }, "≠"),
      make("small.errors", {}, lexeme.errors.toFixed(1)),
    );
    return make("li", {}, lexeme.button);
  }

  show(sheet) {
    this.current = sheet?.id;
    if (sheet) this.note(sheet);
    this.#mark();
    // Scrolling lays the page out, so it waits until the senses are in place too.
    queueMicrotask(() => this.lexemes[this.#position]?.button.scrollIntoView({ block: "nearest" }));
  }

  note({ id, state }) {
    const listed = this.lexemes.find((lexeme) => lexeme.id === id);
    if (listed) listed.state = state;
  }

  #mark() {
    for (const { id, state, button } of this.lexemes) {
      Object.assign(button, { className: state, title: STATES[state], ariaCurrent: id === this.current });
    }
  }

  get #position() {
    return this.lexemes.findIndex(({ id }) => id === this.current);
  }

  get following() {
    return this.lexemes[this.#position + 1];
  }

  /** The id of the next lexeme (1) or the previous one (-1), if there is one. */
  async neighbour(direction) {
    if (this.#position + direction >= this.lexemes.length && !$("more").hidden) await this.load();
    return this.lexemes[this.#position + direction]?.id;
  }
}

export async function showProgress() {
  const { lexemes, checked, changed, waiting, sampled, needed, estimate } = await ask("progress");
  Object.assign($("bar"), { max: lexemes, value: checked });
  $("progress").textContent =
    `${checked.toLocaleString("en")} of ${counted(lexemes, "lexeme")} checked` +
    (changed ? `, ${changed.toLocaleString("en")} changed` : "");
  const figure = estimate
    ? [make("b", {}, percent(estimate.precision)), `(${percent(estimate.low)}–${percent(estimate.high)})`]
    : [make("u", {}, sampled < needed ? `check a sample (${sampled} of ${needed})` : "check a larger sample")];
  $("estimate").replaceChildren("Precision of the rest:", ...figure);
  $("estimate").title = `${counted(sampled, "lexeme")} sampled at random. Click to check more of them.`;
  $("estimate").hidden = !waiting;
}
