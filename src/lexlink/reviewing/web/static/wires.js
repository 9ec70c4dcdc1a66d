// The lines between the two columns, each with a tag that gives its confidence or its verdict.

import { $, make, percent } from "./page.js";

const SIGNS = { exact: "", broader: "⊃ ", narrower: "⊂ ", related: "≈ " };
const TAG = { width: 56, height: 24 };
const FIRST_LINE = 21; // from the top of a sense

export function verdict({ linked, decided, proposed }) {
  if (decided) return linked ? "accepted" : "rejected";
  return linked ? "proposed" : proposed ? "displaced" : "unlinked";
}

export function drawWires(pairs, chosen, cards, choose) {
  const box = $("gutter").getBoundingClientRect();
  const inSight = (y) => y >= 0 && y <= box.height;
  const bend = box.width - TAG.width * 0.75;
  const [wires, tags, arrivals] = [[], [], {}];
  for (const pair of new Set([...pairs, chosen].filter(Boolean))) {
    const [left, right] = ["left", "right"].map((side) => cards[side][pair[side]].getBoundingClientRect());
    // Several links arrive at a sense one below another, for as long as it has room.
    const drop = FIRST_LINE + TAG.height * (arrivals[pair.right] = (arrivals[pair.right] ?? -1) + 1);
    const [from, to] = [left.top + FIRST_LINE - box.top, right.top + Math.min(drop, right.height - 8) - box.top];
    if (!inSight(from) && !inSight(to)) continue;

    const kind = `${verdict(pair)} ${pair === chosen ? "chosen" : inSight(from) && inSight(to) ? "" : "distant"}`;
    const wire = document.createElementNS($("wires").namespaceURI, "path");
    wire.setAttribute("d", `M0 ${from}C${bend / 2} ${from} ${bend / 2} ${to} ${bend} ${to}H${box.width}`);
    wire.setAttribute("class", kind);
    wire.style.setProperty("--confidence", pair.decided ? 1 : pair.probability);
    wire.onclick = () => choose(pair);
    wires.push(wire);
    if (!inSight(to)) continue;

    const text = pair.decided ? (pair.linked ? "✓" : "✕") : percent(pair.probability);
    const [sign, title] = pair.linked ? [SIGNS[pair.relation], pair.relation] : ["", verdict(pair)];
    const className = pair.disputed && !pair.decided ? `${kind} disputed` : kind;
    const tag = make("button", { className, tabIndex: -1, title, onclick: wire.onclick }, sign + text);
    const crowded = drop - TAG.height / 2 > right.height;
    Object.assign(tag.style, { top: `${to}px`, visibility: crowded && pair !== chosen ? "hidden" : "" });
    tags.push(tag);
  }
  $("wires").replaceChildren(...wires);
  $("tags").replaceChildren(...tags);
}
