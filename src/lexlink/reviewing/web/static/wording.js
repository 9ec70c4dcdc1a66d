// What the page calls senses, pairs and steps.

import { counted } from "./page.js";

/** Numbers on the left, and letters on the right. */
export const senseName = (side, position) => (side === "left" ? `${position + 1}` : letters(position));
export const pairName = ({ left, right }) => `${senseName("left", left)}–${senseName("right", right)}`;

/** a, b, … z, aa, ab, … */
function letters(position) {
  return (position < 26 ? "" : letters(Math.floor(position / 26) - 1)) + String.fromCharCode(97 + (position % 26));
}

/** Such as "accepted 1–a, 2–c (broader); rejected 1–b". More pairs than `most` are only counted. */
export function stepName({ comment, verdicts }, most = 4) {
  const listed = (verb, linked) => {
    const all = verdicts.filter((verdict) => verdict[2] === linked);
    if (all.length > most) return `${verb} ${counted(all.length, "pair")}`;
    const names = all.filter(([left, right]) => left !== null && right !== null).map(verdictName);
    if (names.length < all.length) names.push(`${counted(all.length - names.length, "pair")} of senses since changed`);
    return all.length > 0 && `${verb} ${names.join(", ")}`;
  };
  const parts = [listed("accepted", true), listed("rejected", false), comment && "commented"];
  return parts.filter(Boolean).join("; ") || "settled the changes";
}

function verdictName([left, right, , relation]) {
  return pairName({ left, right }) + (relation && relation !== "exact" ? ` (${relation})` : "");
}
