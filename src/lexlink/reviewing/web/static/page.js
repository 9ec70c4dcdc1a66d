// Building the page and talking to the server. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const STATES = {
  changed: "Changed since it was checked",
  unchecked: "Unchecked",
  started: "Partly checked",
  checked: "Checked",
};

/** An element such as `make("p.example", {dir: "auto"}, text)`. Children that are false or empty are left out. */
export function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function say(text, kind = "") {
  $("status").replaceChildren(make("span", { className: kind }, text));
}

export async function request(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, post).catch(() => {
    throw new Error("the server does not answer; start lexlink review again");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? response.statusText), { conflict: response.status === 409 });
}

export const ask = async (path, body) => (await request(path, body)).json();
