// Building the page and talking to the server. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

export const STATES = {
  changed: "Changed since it was checked",
  unchecked: "Unchecked",
  started: "Partly checked",
  checked: "Checked",
  gone: "No longer in the inputs",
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

/** What this tab keeps over a reload, apart for each project. */
export const memory = {
  project: "",
  read: (name, otherwise) => JSON.parse(sessionStorage.getItem(`${memory.project} ${name}`)) ?? otherwise,
  write: (name, value) => sessionStorage.setItem(`${memory.project} ${name}`, JSON.stringify(value)),
};

let newToken = new URLSearchParams(location.search).get("token");

export async function request(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${newToken ?? localStorage.token}` },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("the server does not answer; start lexlink review again, and open the address that it prints");
  });
  if (!response.ok) {
    const { error } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(error ?? response.statusText), { conflict: response.status === 409 });
  }
  // A token that works also serves the other tabs, such as those left open from an earlier run.
  if (newToken) [localStorage.token, newToken] = [newToken, null];
  return response;
}

export const ask = async (path, body) => (await request(path, body)).json();
