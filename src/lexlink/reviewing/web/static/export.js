// Downloading the links.

import { $, make, request, say } from "./page.js";
import { headed, inTurn } from "./turns.js";

export function offerExport(formats) {
  const form = $("export").querySelector("form");
  form.elements.format.append(...Object.entries(formats).map(([name, title]) => new Option(title, name)));
  form.addEventListener("submit", ({ submitter }) => submitter.value === "download" && inTurn(() => download(form)));
}

async function download(form) {
  const response = await request(`export?${new URLSearchParams(new FormData(form))}`).catch(headed("Not exported"));
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`${name}: ${response.headers.get("Export-Summary")}`);
}
