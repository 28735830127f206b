// Small helpers for the page.

export const byId = (id) => document.getElementById(id);

/** What the server put in the page: the keys, the examples and any graph from the command line. */
export const start = JSON.parse(byId("start").dataset.start);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const element = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

export const arrowhead = (id) =>
  svg(
    "marker",
    { id, viewBox: "0 0 10 10", refX: 7, refY: 5, markerWidth: 5, markerHeight: 5, orient: "auto-start-reverse" },
    svg("path", { d: "M0 0L10 5L0 10z" }),
  );

/** The browser itself replaces characters that a file's name cannot have. */
export const fileName = ({ title }, extension) => `${title?.trim().slice(0, 60) || "drawing"}.${extension}`;

export function download(name, content, type) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Over plain HTTP there is no clipboard API.
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
}
