"use strict";

const PAGE = 200; // rows that are drawn at a time
const LONGEST = 400; // words of a text in which changes are marked
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rows = data.rows.map(([status, lemma, pos, confidence, missing, left, right]) => ({
  status, lemma, pos, confidence, missing, left: sense(left), right: sense(right, left),
}));
const STATUSES = {
  "": ["Differences", "of any kind"],
  "left-only": ["Left only", data.names[0]],
  "right-only": ["Right only", data.names[1]],
  split: ["Split", "one left, several right"],
  merged: ["Merged", "several left, one right"],
  matched: ["Matched", "in other words"],
  same: ["Same", "the same text"],
  all: ["All", "every sense"],
};
let status = rows.some(differs) ? "" : "all";
let found = [];

function sense(cell, twin) {
  return cell && { id: cell[0], text: cell[1] ?? twin[1], details: cell[2] ?? {} };
}

// Of two senses with the same text, the report holds only the details that differ.
function differs(row) {
  return row.status !== "same" || [row.left, row.right].some((each) => Object.keys(each.details).length);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Words, and single characters of the scripts that put no spaces between words.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const TOKEN = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+|[^]`, "gu");

// For each of two texts, its tokens and which of them are not in the longest series that both have.
function changes(one, other) {
  const [a, b] = [one, other].map((text) => text.match(TOKEN) ?? []);
  const marks = [a, b].map((tokens) => tokens.map((token) => token !== " "));
  const [x, y] = marks.map((side) => side.flatMap((isWord, n) => (isWord ? [n] : [])));
  if (x.length > LONGEST || y.length > LONGEST) return null;
  const shared = Array.from({ length: x.length + 1 }, () => new Uint16Array(y.length + 1));
  for (let i = x.length - 1; i >= 0; i--) {
    for (let j = y.length - 1; j >= 0; j--) {
      shared[i][j] = a[x[i]] === b[y[j]] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  // Texts that share next to nothing would be all marks.
  if (shared[0][0] < 0.3 * Math.min(x.length, y.length)) return null;
  for (let i = 0, j = 0; i < x.length && j < y.length; ) {
    if (a[x[i]] === b[y[j]]) marks[0][x[i++]] = marks[1][y[j++]] = false;
    else if (shared[i + 1][j] >= shared[i][j + 1]) i++;
    else j++;
  }
  return [{ tokens: a, marked: marks[0] }, { tokens: b, marked: marks[1] }];
}

function marked(text, other, side) {
  const both = other !== undefined && (side ? changes(other, text) : changes(text, other));
  if (!both) return [text];
  const { tokens, marked } = both[side];
  const runs = [];
  tokens.forEach((token, n) => {
    const isMarked = marked[n] || (token === " " && Boolean(marked[n - 1] && marked[n + 1]));
    if (runs.at(-1)?.isMarked === isMarked) runs.at(-1).text += token;
    else runs.push({ isMarked, text: token });
  });
  return runs.map((run) => (run.isMarked ? element(side ? "ins" : "del", "", run.text) : run.text));
}

function senseCell(row, side) {
  const [own, other] = side ? [row.right, row.left] : [row.left, row.right];
  if (!own) return element("td", "", element("small", "", `no such ${row.missing}`));
  const isRejected = row.status === (side ? "left-only" : "right-only");
  const partner = row.missing ? undefined : other;
  const text = element("p", "", ...marked(own.text || "(no text)", partner?.text, side));
  text.dir = "auto";
  const cell = element("td", isRejected ? "rejected" : "", text);
  if (isRejected) cell.prepend(element("small", "", "nearest, but rejected:"));
  for (const [name, items] of isRejected ? [] : Object.entries(own.details)) {
    const theirs = partner?.details[name] ?? (row.status === "same" ? "" : undefined);
    cell.append(element("small", "", `${name}: `, element("bdi", "", ...marked(items, theirs, side))));
  }
  cell.append(element("small", "", element("bdi", "", own.id)));
  return cell;
}

function tableRow(row) {
  const note = row.status === "same" && differs(row) ? "details differ" : (row.missing ?? "");
  return element(
    "tr",
    row.status,
    element("th", "", element("bdi", "", row.lemma), element("small", "", row.pos)),
    element("td", "", element("b", "", STATUSES[row.status][0]), element("small", "", note)),
    senseCell(row, 0),
    senseCell(row, 1),
    element("td", "", `${Math.floor(row.confidence * 100 + 1e-6)}%`),
  );
}

// Without case and accents, so that "ecole" finds "École".
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function searched(row) {
  const senses = [row.left, row.right].flatMap((each) => (each ? [each.text, each.id] : []));
  return (row.searched ??= folded([row.lemma, ...senses].join("\n")));
}

const hasStatus = (row, wanted) => wanted === "all" || (wanted ? row.status === wanted : differs(row));

function filter() {
  const query = folded(byId("search").value.trim());
  const words = query.split(/\s+/).filter(Boolean);
  const [missing, pos, least, order] = ["missing", "pos", "least", "order"].map((id) => byId(id).value);
  const fitting = rows.filter(
    (row) =>
      (!missing || row.missing === missing) &&
      (!pos || row.pos === pos) &&
      row.confidence >= Number(least) &&
      words.every((word) => searched(row).includes(word)),
  );
  for (const button of byId("statuses").children) {
    const count = fitting.reduce((sum, row) => sum + hasStatus(row, button.value), 0);
    button.firstChild.textContent = count.toLocaleString("en");
    button.setAttribute("aria-pressed", button.value === status);
  }
  found = fitting.filter((row) => hasStatus(row, status));
  const { compare } = new Intl.Collator();
  if (order === "headword") found.sort((a, b) => compare(a.lemma, b.lemma));
  if (order === "doubt") found.sort((a, b) => a.confidence - b.confidence);
  if (query) {
    // The headword that was typed comes before the texts that merely contain it.
    const isTyped = (row) => row.searched.startsWith(`${query}\n`);
    found = [...found.filter(isTyped), ...found.filter((row) => !isTyped(row))];
  }
  byId("count").textContent = `${found.length.toLocaleString("en")} ${found.length === 1 ? "row" : "rows"}`;
  byId("nothing").hidden = found.length > 0;
  byId("rows").replaceChildren();
  showMore();
}

function showMore() {
  const body = byId("rows");
  body.append(...found.slice(body.rows.length, body.rows.length + PAGE).map(tableRow));
  byId("more").hidden = body.rows.length === found.length;
}

for (const [value, [name, meaning]] of Object.entries(STATUSES)) {
  const button = element("button", value, element("b", ""), name, element("small", "", meaning));
  Object.assign(button, { type: "button", value });
  button.addEventListener("click", () => {
    status = value;
    filter();
  });
  byId("statuses").append(button);
}
for (const pos of [...new Set(rows.map((row) => row.pos))].filter(Boolean).sort()) {
  byId("pos").append(new Option(pos, pos));
}
[byId("left-name").textContent, byId("right-name").textContent] = data.names;
byId("credits").textContent = [...data.credits.filter(Boolean), "Compared by lexlink."].join(" · ");
let waiting;
byId("filters").addEventListener("input", () => {
  clearTimeout(waiting);
  waiting = setTimeout(filter, rows.length > 20000 ? 150 : 0);
});
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
new IntersectionObserver(([button]) => button.isIntersecting && showMore()).observe(byId("more"));
filter();
