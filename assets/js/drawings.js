// The list of the user's drawings, and the title of the open one.

import { downloadAll } from "./backup.js";
import { byId, download, element, fileName } from "./dom.js";
import * as library from "./library.js";
import * as store from "./store.js";
import { thumbnail } from "./thumbnail.js";
import { FULL } from "./unsaved.js";

const LARGEST_THUMBNAIL = 400;
const SAVED = "Each edit is saved in this browser, and nowhere else.";
const UNSAVED = `${FULL}. Edits marked “not saved” last only until this page closes: download them, or make room.`;
const dialog = byId("drawings");
const title = byId("title");

export const newDrawing = () => store.create(store.emptyDocument(), "blank");

const isOpen = ({ id }) => id === store.currentRecord().id;
const nameOf = (record) => (record.document ?? record).title || "Untitled";
const dateOf = ({ updated }) =>
  updated ? new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "No date";

/** As it is now: another tab may have changed it. */
function latest(record) {
  const stored = isOpen(record) ? store.currentRecord() : library.load(record.id);
  return stored?.document ? stored : record;
}

/** The open drawing is among them even if another tab has deleted it. */
function records() {
  const [stored, open] = [library.listed(), store.currentRecord()];
  return stored.some(isOpen) || open.untouched ? stored.map(latest) : [open, ...stored];
}

function button(label, run, attributes = { class: "link" }) {
  const made = element("button", attributes, ...[label].flat());
  made.addEventListener("click", run);
  return made;
}

function remove(record) {
  if (!confirm(`Delete “${nameOf(record)}” from this browser? This cannot be undone.`)) return;
  library.remove(record.id);
  if (isOpen(record)) newDrawing();
  list(`Deleted “${nameOf(record)}”.`);
}

const retitled = (record, text) => ({ ...record, updated: Date.now(), document: { ...record.document, title: text } });

function duplicate(record) {
  const twin = { ...retitled(latest(record), `${nameOf(record)} (copy)`), id: library.newId(), origin: null };
  library.save(twin);
  list(`Made “${nameOf(twin)}”.`);
}

function setTitle(record, text) {
  if (isOpen(record)) store.change((draft) => Object.assign(draft, { title: text }));
  else library.save(retitled(latest(record), text));
}

/** Only this card is made again, so that a click on another, which ends the renaming, still lands. */
function rename(record, shown) {
  const input = element("input", { "aria-label": "New name", maxlength: 200, placeholder: "Untitled" });
  const before = record.document.title ?? "";
  input.value = before;
  input.addEventListener("blur", () => {
    if (input.value.trim() !== before) setTitle(record, input.value.trim());
    shown.replaceWith(card(latest(record)));
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") input.value = before;
    input.blur();
    byId(`rename-${record.id}`).focus();
  });
  shown.lastChild.replaceChildren(input);
  input.select();
  input.focus();
}

const framed = (face, ...tools) => element("div", { class: "stored" }, face, element("div", {}, ...tools));

function card(record) {
  const deleting = button("Delete", () => remove(record));
  if (record.problem) {
    const saving = button("Download", () => download(fileName(record, "json"), record.raw, "application/json"));
    const words = element("span", {}, `This drawing ${record.problem}, so it is kept as it is.`);
    const face = [element("b", {}, nameOf(record)), element("span", {}, dateOf(record)), words];
    return framed(element("div", { class: "card" }, ...face), saving, deleting);
  }
  const { nodes, edges } = record.document;
  const picture = nodes.length + edges.length > LARGEST_THUMBNAIL ? "Too large to preview" : thumbnail(record.document);
  const facts = [dateOf(record), isOpen(record) && "open now", library.unsavedIds().includes(record.id) && "not saved"];
  const face = [
    element("span", { class: "thumbnail" }, picture),
    element("b", {}, nameOf(record)),
    element("span", {}, facts.filter(Boolean).join(" · ")),
  ];
  const open = () => {
    dialog.close();
    store.open(latest(record));
  };
  const shown = framed(
    button(face, open, { class: "card", "aria-current": isOpen(record) }),
    button("Rename", () => rename(record, shown), { class: "link", id: `rename-${record.id}` }),
    button("Duplicate", () => duplicate(record)),
    button("Download", () => store.downloadDocument(latest(record).document)),
    deleting,
  );
  return shown;
}

function list(status) {
  const cards = records().map(card);
  const none = element("p", {}, "Nothing yet. A drawing is listed once you edit it.");
  byId("drawing-list").replaceChildren(...(cards.length ? cards : [none]));
  byId("download-all").disabled = !cards.length;
  byId("drawings-status").textContent = status;
}

export function showDrawings(status) {
  library.saveWaiting();
  list(typeof status === "string" ? status : "");
  dialog.showModal();
}

library.onSaving(() => {
  byId("drawings-note").textContent = library.unsavedIds().length ? UNSAVED : SAVED;
});
byId("download-all").addEventListener("click", () => downloadAll(records()));
title.addEventListener("input", () =>
  store.change((draft) => Object.assign(draft, { title: title.value }), { group: "title" }),
);
title.addEventListener("keydown", ({ key }) => key === "Enter" && title.blur());
store.subscribe(() => {
  const text = store.current().title ?? "";
  if (title.value !== text) title.value = text;
  document.title = text ? `${text} – Hedgerow` : "Hedgerow";
});
