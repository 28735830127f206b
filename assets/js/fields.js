// The typed question and the graph's text. Each edits the document, and follows it when something else does.

import { byId } from "./dom.js";
import { cancelEdit, serverEdit } from "./server-edits.js";
import * as store from "./store.js";

const PAUSE_MS = 350;
const fields = new Map();

class Field {
  #input;
  #timer = null;
  #group = null;
  #latest = "";
  /** Whether it holds the user's typing, which the server's wording must not replace. */
  #typed = false;
  #applied = true;

  constructor(id) {
    this.#input = byId(id);
    this.#input.addEventListener("input", () => this.#onInput());
    this.#input.addEventListener("blur", () => this.#onBlur());
    this.#input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && this.#input.tagName === "INPUT") this.#send();
    });
    store.subscribe((cause) => this.#onChange(cause));
  }

  show(value) {
    this.#latest = value;
    if (!this.#typed && this.#input.value !== value) this.#input.value = value;
  }

  #onInput() {
    this.#typed = true;
    this.#applied = false;
    this.#group ??= Symbol("typing");
    clearTimeout(this.#timer);
    cancelEdit(this.#input.id);
    this.#timer = setTimeout(() => this.#send(), PAUSE_MS);
  }

  #onBlur() {
    if (this.#timer) this.#send();
    this.#group = null;
    if (this.#applied && this.#input.tagName === "INPUT") {
      this.#typed = false;
      this.show(this.#latest);
    }
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const done = (error) => {
      this.#applied = !error;
      this.#setError(error);
    };
    serverEdit(this.#input.id, this.#input.value, { group: this.#group, done });
  }

  #onChange(cause) {
    if (cause === this.#input.id) return;
    const underWay = !this.#applied && (document.activeElement === this.#input || !this.#input.ariaInvalid);
    if (underWay && cause !== "open" && cause !== "history") return;
    clearTimeout(this.#timer);
    this.#timer = null;
    cancelEdit(this.#input.id);
    this.#typed = false;
    this.#applied = true;
    this.#setError(null);
    this.show(this.#latest);
  }

  #setError(error) {
    byId(`${this.#input.id}-error`).textContent = error ?? "";
    this.#input.ariaInvalid = error ? "true" : null;
  }
}

for (const id of ["query", "graph-text"]) fields.set(id, new Field(id));

export const showValue = (id, value) => fields.get(id).show(value);
