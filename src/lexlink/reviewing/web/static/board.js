// One lexeme: its senses in two columns, the links between them, and the pair that is chosen.

import { $, make } from "./page.js";
import { onShown } from "./turns.js";
import { drawWires } from "./wires.js";
import { senseName } from "./wording.js";

const SIDES = ["left", "right"];
const OTHER = { left: "right", right: "left" };
const TRANSLATIONS_SHOWN = 12;

export class Board {
  sheet = null;
  side = "left"; // where the arrow keys move
  cursor = { left: 0, right: 0 };

  constructor() {
    for (const side of SIDES) $(side).onscroll = () => this.#draw();
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      // In a narrower column the senses above the chosen ones grow, and would push these out of sight.
      if (this.sheet && contentRect.width !== width) this.point(this.cursor);
      width = contentRect.width;
      this.#draw();
    }).observe($("board"));
  }

  get pair() {
    return this.pairs("left").find(({ right }) => right === this.cursor.right);
  }

  /** The pairs of one sense. */
  pairs(side = this.side, position = this.cursor[side]) {
    return this.bySense[side][position] ?? [];
  }

  show(sheet) {
    const same = this.sheet?.id === sheet.id && JSON.stringify(this.sheet.lexeme) === JSON.stringify(sheet.lexeme);
    this.sheet = sheet;
    this.bySense = Object.fromEntries(SIDES.map((side) => [side, Object.groupBy(sheet.pairs, (pair) => pair[side])]));
    if (!same) this.#layOut();
    const rank = (pair) => pair.left * this.order.right.length + this.order.right.indexOf(pair.right);
    this.drawn = sheet.pairs.filter((pair) => pair.linked || pair.proposed || pair.disputed).sort((a, b) => rank(a) - rank(b));
    for (const side of SIDES) {
      this.cards[side].forEach((card, position) => {
        const pairs = this.pairs(side, position);
        card.classList.toggle("linked", pairs.some((pair) => pair.linked));
        card.classList.toggle("new", sheet.changes.some((change) => change.side === side && change.position === position));
        card.classList.toggle("alone", pairs.every((pair) => pair.decided && !pair.linked));
      });
    }
    if (same) return this.#mark();
    const open = this.drawn.filter((pair) => !pair.decided);
    const first = open.find((pair) => pair.disputed) ?? open[0] ?? this.drawn[0];
    this.point(first ?? { left: 0, right: this.order.right[0] }, "left");
  }

  #layOut() {
    // Right senses stand in the order of their likeliest links, so that few lines cross.
    const { left, right } = this.sheet.lexeme;
    const faces = right.map((_, position) => this.#partner("right", position) ?? left.length);
    this.order = { left: [...left.keys()], right: [...right.keys()].sort((a, b) => faces[a] - faces[b]) };
    const words = [left, right].map((senses) => senses.flatMap((sense) => sense.translations));
    this.multilingual = words.some((side) => side.some(({ language }) => language !== side[0].language));
    this.cards = {};
    for (const side of SIDES) {
      this.cards[side] = this.sheet.lexeme[side].map((sense, position) => this.#card(side, position, sense));
      $(side).replaceChildren(...this.order[side].map((position) => this.cards[side][position]));
      $(side).scrollTop = 0;
      $(`${side}-name`).dataset.count = this.order[side].length;
    }
  }

  #partner(side, position) {
    const linked = this.pairs(side, position).filter((pair) => pair.linked);
    return linked.sort((a, b) => b.probability - a.probability)[0]?.[OTHER[side]];
  }

  #card(side, position, sense) {
    const line = (kind, ...parts) =>
      parts.flat().some(Boolean) && make(`p.${kind}`, { dir: "auto", lang: sense.language }, ...parts);
    const labels = sense.labels.map(({ kind, text }) => make("span.label", { title: kind }, text));
    if (sense.number && sense.number !== senseName(side, position)) {
      labels.push(make("span.label", { title: "the dictionary's own number" }, `№ ${sense.number}`));
    }
    const pieces = (kind, texts) => texts.filter(Boolean).map((text) => make(`span.${kind}`, {}, text));
    const foreign = sense.lemma && sense.lemma.toLowerCase() !== this.sheet.lexeme.lemma.toLowerCase();
    const choose = ({ target }) => {
      if (target.matches(".pairing")) onShown(() => this.point({ [side]: position }));
      else onShown(() => this.#chooseSense(side, position));
    };
    return make(
      "li",
      { id: `${side}-${position}`, role: "option", onclick: choose },
      make("span.number", { title: sense.id }, senseName(side, position)),
      make("button.pairing", { tabIndex: -1 }),
      line("context", sense.parent_definition),
      line("gloss", foreign && make("b", {}, sense.lemma), sense.indicator && make("span.indicator", {}, sense.indicator),
        sense.definition && make("span", {}, sense.definition), labels),
      translations(sense.translations, this.multilingual),
      line("usage", pieces("synonyms", [sense.synonyms.join(", ")]),
        pieces("collocates", [sense.collocates.join(", ")]), pieces("example", sense.examples)),
    );
  }

  /** Choose a sense on one side or on both. A side that is not named stays where it is scrolled to. */
  point(positions, side = this.side) {
    this.side = side;
    for (const each of SIDES.filter((each) => positions[each] !== undefined)) {
      this.cursor[each] = positions[each];
      this.cards[each][positions[each]]?.scrollIntoView({ block: "nearest" });
    }
    this.#mark();
  }

  /** A click on a linked sense means its link, and not a pair with whatever was chosen before. */
  #chooseSense(side, position) {
    const other = OTHER[side];
    const drawn = this.drawn.filter((pair) => pair[side] === position);
    const present = drawn.find((pair) => pair.linked && pair[other] === this.cursor[other]);
    const partner = present?.[other] ?? this.#partner(side, position) ?? drawn[0]?.[other];
    this.point({ [side]: position, [other]: partner }, side);
  }

  /** On the left, the right side follows to the sense's link; on the right, the left stays, to add one. */
  moveSense(step) {
    const order = this.order[this.side];
    const position = order[order.indexOf(this.cursor[this.side]) + step];
    if (position === undefined) return;
    this.point(this.side === "left" ? { left: position, right: this.#partner("left", position) } : { right: position });
  }

  moveLink(step) {
    const at = this.drawn.indexOf(this.pair);
    const below = Math.max(0, this.drawn.findIndex((pair) => pair.left >= this.cursor.left));
    const next = at < 0 ? below : (at + step + this.drawn.length) % this.drawn.length;
    if (this.drawn[next]) this.point(this.drawn[next]);
  }

  #mark() {
    for (const side of SIDES) {
      $(side).classList.toggle("active", side === this.side);
      $(side).setAttribute("aria-activedescendant", `${side}-${this.cursor[side]}`);
      this.cards[side].forEach((card, position) => (card.ariaSelected = position === this.cursor[side]));
      $(side).style.setProperty("--pairing", `"Pair with ${senseName(OTHER[side], this.cursor[OTHER[side]])}"`);
    }
    this.#draw();
  }

  #draw() {
    if (this.sheet) drawWires(this.drawn, this.pair, this.cards, (pair) => onShown(() => this.point(pair)));
  }
}

/** A Wiktionary box can hold hundreds, in as many languages. */
function translations(all, multilingual) {
  const words = all.map(({ text, language }) =>
    make("span", {}, multilingual && language && make("small", {}, language), make("bdi", { lang: language }, text)),
  );
  const rest = words.splice(TRANSLATIONS_SHOWN);
  const onclick = ({ target }) => {
    target.replaceWith(...rest);
    $("left").dispatchEvent(new Event("scroll"));
  };
  const more = rest.length > 0 && make("button.quiet", { onclick }, `${rest.length} more`);
  return all.length > 0 && make("p.translations", {}, words, more);
}
