// The list of the user's drawings, and the title of the open one.

import { byId, download, element } from "./dom.js";
import * as library from "./library.js";
import * as store from "./store.js";
import { thumbnail } from "./thumbnail.js";

const dialog = byId("drawings");
const title = byId("title");

export const newDrawing = () => store.create(store.emptyDocument(), "blank");

function button(label, run, attributes = { class: "link" }) {
  const made = element("button", attributes, ...[label].flat());
  made.addEventListener("click", run);
  return made;
}

function remove({ id }, name) {
  if (!confirm(`Delete “${name}” from this browser? This cannot be undone.`)) return;
  library.remove(id);
  if (id === store.currentRecord().id) newDrawing();
  list();
}

function card(record) {
  const name = record.document?.title || "Untitled";
  const deleting = button("Delete", () => remove(record, name));
  if (record.problem) {
    const saving = button("Download", () => download("drawing.json", record.raw, "application/json"));
    const words = element("span", {}, `This drawing ${record.problem}, so it is kept as it is.`);
    return element(
      "div",
      { class: "stored" },
      element("div", { class: "card" }, words),
      element("div", {}, saving, deleting),
    );
  }
  const when = new Date(record.updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const face = [
    element("span", { class: "thumbnail" }, thumbnail(record.document)),
    element("b", {}, name),
    element("span", {}, when),
  ];
  const open = () => {
    dialog.close();
    store.open(library.load(record.id)?.document ? library.load(record.id) : record);
  };
  const opening = button(face, open, { class: "card", "aria-current": record.id === store.currentRecord().id });
  return element("div", { class: "stored" }, opening, element("div", {}, deleting));
}

function list() {
  const cards = library
    .all()
    .filter((record) => !record.untouched)
    .map(card);
  const none = element("p", {}, "Nothing yet. A drawing is listed once you edit it.");
  byId("drawing-list").replaceChildren(...(cards.length ? cards : [none]));
}

export function showDrawings() {
  list();
  dialog.showModal();
}

title.addEventListener("input", () =>
  store.change((draft) => Object.assign(draft, { title: title.value }), { group: "title" }),
);
title.addEventListener("keydown", ({ key }) => key === "Enter" && title.blur());
store.subscribe(() => {
  const text = store.current().title ?? "";
  if (title.value !== text) title.value = text;
  document.title = text ? `${text} – Hedgerow` : "Hedgerow";
});
