// The comment being written. It stays with its lexeme until it is sent.

import { $, counted, make, memory } from "./page.js";

const field = $("comment").elements.text;
let sheet;

export function showComment(shown) {
  sheet = shown;
  const draft = memory.read(`draft ${sheet.id}`, "");
  if (field.value !== draft) field.value = draft;
  showCount();
}

function showCount() {
  const sent = sheet.history.filter((step) => step.comment && !step.undone_at).length;
  const notable = field.value.trim() ? "Unsent comment" : sent > 0 && counted(sent, "comment");
  $("comments").replaceChildren(notable ? make("b", {}, notable) : "Comment");
}

export const draftOn = (id) => memory.read(`draft ${id}`, "").trim();
export const forgetDraft = (id) => memory.write(`draft ${id}`, "");

export function writeComment() {
  $("notes").hidden = false;
  field.focus();
}

field.oninput = () => {
  memory.write(`draft ${sheet.id}`, field.value);
  showCount();
};
field.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
};
