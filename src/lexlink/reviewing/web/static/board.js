// One lexeme: its senses in two columns, the links between them, and the pair that is chosen.

import { $, make } from "./page.js";
import { drawWires } from "./wires.js";

const SIDES = ["left", "right"];
const OTHER = { left: "right", right: "left" };
const TRANSLATIONS_SHOWN = 12;

export class Board {
  sheet = null;
  side = "left"; // where the arrow keys move
  cursor = { left: 0, right: 0 };

  /** `choose` is given a function that moves the cursor, to run when the page is ready for it. */
  constructor(choose) {
    this.choose = choose;
    for (const side of SIDES) $(side).onscroll = () => this.#draw();
    new ResizeObserver(() => this.#draw()).observe($("gutter"));
  }

  get pair() {
    return this.pairs("left").find(({ right }) => right === this.cursor.right);
  }

  /** The pairs of one sense. */
  pairs(side = this.side, position = this.cursor[side]) {
    return this.bySense[side][position] ?? [];
  }

  number(side, position) {
    return side === "left" ? `${position + 1}` : letters(position);
  }

  show(sheet) {
    const same = this.sheet && JSON.stringify(this.sheet.lexeme) === JSON.stringify(sheet.lexeme);
    this.sheet = sheet;
    this.bySense = Object.fromEntries(SIDES.map((side) => [side, Object.groupBy(sheet.pairs, (pair) => pair[side])]));
    if (!same) this.#layOut();
    const rank = (pair) => pair.left * this.order.right.length + this.order.right.indexOf(pair.right);
    this.drawn = sheet.pairs.filter((pair) => pair.linked || pair.proposed || pair.disputed).sort((a, b) => rank(a) - rank(b));
    for (const side of SIDES) {
      this.cards[side].forEach((card, position) => {
        const pairs = this.pairs(side, position);
        card.classList.toggle("linked", pairs.some((pair) => pair.linked));
        card.classList.toggle("alone", pairs.every((pair) => pair.decided && !pair.linked));
      });
    }
    if (same) this.#mark();
    else this.point(this.drawn.find((pair) => pair.disputed && !pair.decided) ?? this.drawn[0] ?? { left: 0, right: this.order.right[0] }, "left");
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
    if (sense.number && sense.number !== this.number(side, position)) {
      labels.push(make("span.label", { title: "the dictionary's own number" }, `№ ${sense.number}`));
    }
    const pieces = (kind, texts) => texts.filter(Boolean).map((text) => make(`span.${kind}`, {}, text));
    const foreign = sense.lemma && sense.lemma.toLowerCase() !== this.sheet.lexeme.lemma.toLowerCase();
    return make(
      "li",
      {
        id: `${side}-${position}`,
        role: "option",
        onclick: () => this.choose(() => this.point({ [side]: position }, side)),
      },
      make("span.number", { title: sense.id }, this.number(side, position)),
      line("context", sense.parent_definition),
      line("gloss", foreign && make("b", {}, sense.lemma), sense.indicator && make("span.indicator", {}, sense.indicator),
        sense.definition && make("span", {}, sense.definition), labels),
      translations(sense.translations, this.multilingual),
      line("usage", pieces("synonyms", [sense.synonyms.join(", ")]),
        pieces("collocates", [sense.collocates.join(", ")]), pieces("example", sense.examples)),
    );
  }

  point({ left = this.cursor.left, right = this.cursor.right }, side = this.side) {
    Object.assign(this, { cursor: { left, right }, side });
    for (const each of SIDES) this.cards[each][this.cursor[each]]?.scrollIntoView({ block: "nearest" });
    this.#mark();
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
    }
    this.#draw();
  }

  #draw() {
    if (this.sheet) drawWires(this.drawn, this.pair, this.cards, (pair) => this.choose(() => this.point(pair)));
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

/** a, b, … z, aa, ab, … */
function letters(position) {
  return (position < 26 ? "" : letters(Math.floor(position / 26) - 1)) + String.fromCharCode(97 + (position % 26));
}
