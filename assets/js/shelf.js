// Values in this browser's storage, each as `{format, value}`. One that is damaged or newer is never overwritten.

import { attempt, FORMAT } from "./library.js";

const BESIDE = "~";

export const isObject = (value) => value?.constructor === Object;

/** Whether a file says that it is of this kind, even if it is cut short. */
export const claimsToBe = (kind, text) => /^\s*\{/.test(text) && new RegExp(`"kind"\\s*:\\s*"${kind}"`).test(text);

export class Shelf {
  #prefix;
  #isWhole;
  /** What storage had no room for. It lasts until the page is closed. */
  #unsaved = new Map();

  /** `isWhole(value, name)` may throw instead of saying no. */
  constructor(prefix, isWhole) {
    this.#prefix = prefix;
    this.#isWhole = isWhole;
  }

  accepts = (name, value) => Boolean(attempt(() => this.#isWhole(value, name)));
  owns = (key) => key?.startsWith(this.#prefix);
  isSaved = () => this.#unsaved.size === 0;

  /** `{value}`, or `{raw, problem}`, or null. */
  #load(key) {
    const raw = attempt(() => localStorage.getItem(key));
    if (raw === null) return null;
    const { format, value } = attempt(() => JSON.parse(raw)) ?? {};
    if (format > FORMAT) return { raw, problem: "newer" };
    return format === FORMAT && this.accepts(this.#nameOf(key), value) ? { value } : { raw, problem: "damaged" };
  }

  #nameOf = (key) => key.slice(this.#prefix.length).split(BESIDE)[0];
  #keys = () => (attempt(() => Object.keys(localStorage)) ?? []).filter(this.owns).sort();

  /** A value goes beside any that cannot be read. */
  #keyOf(name) {
    let key = this.#prefix + name;
    while (this.#load(key)?.problem) key += BESIDE;
    return key;
  }

  get(name) {
    return this.#unsaved.get(name) ?? this.#load(this.#keyOf(name))?.value ?? null;
  }

  /** Returns whether everything is now stored. */
  set(name, value) {
    this.#unsaved.set(name, structuredClone(value));
    for (const [waiting, value] of this.#unsaved) {
      const text = JSON.stringify({ format: FORMAT, value });
      if (attempt(() => localStorage.setItem(this.#keyOf(waiting), text)) !== null) this.#unsaved.delete(waiting);
    }
    return this.isSaved();
  }

  /** Pairs of a name and a value. */
  all() {
    const names = new Set([...this.#keys().map(this.#nameOf), ...this.#unsaved.keys()]);
    return [...names].map((name) => [name, this.get(name)]).filter(([, value]) => value);
  }

  /** Each is `{name, raw, problem}`. */
  unreadable() {
    return this.#keys()
      .map((key) => ({ name: this.#nameOf(key), ...this.#load(key) }))
      .filter(({ problem }) => problem);
  }

  /** Leaves what cannot be read. */
  clear() {
    this.#unsaved.clear();
    for (const key of this.#keys()) if (!this.#load(key).problem) localStorage.removeItem(key);
  }
}
