// The lines between the two columns, each with a tag that gives its confidence or its verdict.

import { $, make, percent } from "./page.js";
import { pairName } from "./wording.js";

const SIGNS = { exact: "", broader: "⊃ ", narrower: "⊂ ", related: "≈ " };
const TAG = { width: 58, height: 24 };
const FURTHEST = 240; // from the end of its wire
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
    if (inSight(to)) tags.push({ pair, wire, button: tag(pair, kind, wire.onclick) });
  }
  $("wires").replaceChildren(...wires);
  $("tags").replaceChildren(...placed(tags, chosen, box));
}

function tag(pair, kind, onclick) {
  const text = pair.decided ? (pair.linked ? "✓" : "✕") : percent(pair.probability);
  const sign = pair.linked ? SIGNS[pair.relation] : "";
  const title = `${pairName(pair)} ${verdict(pair)}${sign && `, ${pair.relation}`}`;
  const className = pair.disputed && !pair.decided ? `${kind} disputed` : kind;
  return make("button", { className, tabIndex: -1, title, onclick }, sign + text);
}

/** Each tag goes to the first free place back along its wire. One that finds none is shown when chosen. */
function placed(tags, chosen, box) {
  const taken = [];
  const apart = (a, b) => Math.abs(a.x - b.x) >= TAG.width || Math.abs(a.y - b.y) >= TAG.height;
  const isFree = (place) => place.x >= TAG.width / 2 && place.y >= 0 && place.y <= box.height
    && taken.every((other) => apart(place, other));
  const place = ({ wire, button }) => {
    const end = wire.getTotalLength() - TAG.width / 2;
    for (let back = 0; back < Math.min(end, FURTHEST); back += TAG.height / 2) {
      const point = wire.getPointAtLength(end - back);
      if (!isFree(point)) continue;
      Object.assign(button.style, { left: `${point.x}px`, top: `${point.y}px` });
      return taken.push(point);
    }
    return false;
  };
  const fitting = tags.filter(place);
  const crowdedOut = tags.find((each) => each.pair === chosen && !fitting.includes(each));
  if (!crowdedOut) return fitting.map(({ button }) => button);
  return placed([crowdedOut, ...fitting], null, box);
}
