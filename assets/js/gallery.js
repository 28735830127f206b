// The examples, and the hint that comes with each.

import { byId, start } from "./dom.js";
import * as store from "./store.js";
import { thumbnail, worldsThumbnail } from "./thumbnail.js";

const dialog = byId("examples");
const cards = [...dialog.querySelectorAll("[data-example]")];

export function openExample(name) {
  dialog.close();
  store.create(start.examples[name].document, name);
}

export function showGallery() {
  for (const card of cards) {
    const { example, worlds } = card.dataset;
    card.firstChild.replaceChildren(
      worlds ? worldsThumbnail(JSON.parse(worlds)) : thumbnail(start.examples[example].document),
    );
  }
  dialog.showModal();
}

byId("example-search").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    const text = `${card.textContent} ${card.dataset.keywords}`.toLowerCase();
    card.hidden = !words.every((word) => text.includes(word));
  }
  byId("no-examples").hidden = cards.some((card) => !card.hidden);
});

store.subscribe(() => {
  const { origin, untouched } = store.currentRecord();
  const hint = untouched && start.examples[origin]?.hint;
  byId("hint").hidden = !hint;
  byId("hint").firstChild.textContent = hint || "";
});
