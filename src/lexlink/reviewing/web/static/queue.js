// The list of lexemes at the side, its filters, and the place in it. A reload keeps all three.

import { $, STATES, ask, counted, make, memory } from "./page.js";

const PAGE = 50;
const TRAIL = 500; // lexemes that Back can reach after a reload
const DONE = ["checked", "gone"];

export const filters = $("filters").elements;
const query = () => String(new URLSearchParams(new FormData($("filters"))));
const UNFILTERED = query();

/** Lexemes stay listed once checked, so that the reviewer can go back. */
export class Queue {
  lexemes = [];
  current = null;
  #query = UNFILTERED; // of the lexemes listed; the form may be ahead of it
  #buttons = new Map();

  constructor(open) {
    this.open = open;
  }

  /** Take the filters from the address, and what this tab has passed from its memory. */
  restore() {
    const address = new URLSearchParams(location.search);
    for (const field of filters) field.value = address.get(field.name) ?? field.value;
    this.#query = query();
    const { listed, trail } = memory.read("place", {});
    if (listed === this.#query) this.lexemes = trail;
    return this.load();
  }

  restart() {
    [this.#query, this.lexemes] = [query(), []];
    return this.load();
  }

  async load() {
    const { lexemes, total } = await ask(`queue?${this.#query}&limit=${this.lexemes.length + PAGE}`);
    // A map keeps the first place of an id, and its last value.
    this.lexemes = [...new Map([...this.lexemes, ...lexemes].map((lexeme) => [lexeme.id, lexeme])).values()];
    this.#buttons = new Map(this.lexemes.map((lexeme) => [lexeme.id, this.#button(lexeme)]));
    $("queue").replaceChildren(...[...this.#buttons.values()].map((button) => make("li", {}, button)));
    $("more").hidden = lexemes.length === total;
    $("clear").hidden = this.#query === UNFILTERED;
    $("total").textContent = counted(total, "lexeme");
    this.#mark();
  }

  async recount() {
    const asked = this.#query;
    const { total } = await ask(`queue?${asked}&limit=1`);
    if (asked === this.#query) $("total").textContent = counted(total, "lexeme");
  }

  #button({ id, lemma, pos, homograph, note, disputed, errors }) {
    return make(
      "button",
      { tabIndex: -1, onclick: () => this.open(id) },
      make("bdi", {}, lemma),
      homograph && make("sup", {}, homograph),
      make("i", {}, pos),
      disputed > 0 && make("b.disputed", { title: "The language model disputes the offline score" }, "≠"),
      make("small.errors", {}, errors.toFixed(1)),
      note && make("span.note", { dir: "auto" }, note),
    );
  }

  show(sheet) {
    this.current = sheet?.id ?? null;
    const position = this.#position;
    if (sheet && position >= 0) this.lexemes[position].state = sheet.state;
    this.#mark();
    const search = this.#query === UNFILTERED ? "" : `?${this.#query}`;
    history.replaceState(null, "", `${location.pathname}${search}${sheet ? `#${sheet.id}` : ""}`);
    memory.write("place", { listed: this.#query, trail: this.lexemes.slice(0, position + 1).slice(-TRAIL) });
    // Scrolling lays the page out, so it waits until the senses are in place too.
    queueMicrotask(() => this.#buttons.get(this.current)?.scrollIntoView({ block: "nearest" }));
  }

  #mark() {
    for (const { id, state } of this.lexemes) {
      Object.assign(this.#buttons.get(id), { className: state, title: STATES[state], ariaCurrent: id === this.current });
    }
  }

  /** With no lexeme shown, the reviewer is past the end. */
  get #position() {
    return this.current ? this.lexemes.findIndex(({ id }) => id === this.current) : this.lexemes.length;
  }

  get following() {
    return this.lexemes[this.#position + 1];
  }

  /** The lexemes before this one that are still to check. */
  get skipped() {
    return this.lexemes.slice(0, Math.max(this.#position, 0)).filter(({ state }) => !DONE.includes(state));
  }

  /** The id of the next lexeme (1) or the previous one (-1), if there is one. */
  async neighbour(direction) {
    if (this.#position + direction >= this.lexemes.length && !$("more").hidden) await this.load();
    return this.lexemes[this.#position + direction]?.id;
  }
}
