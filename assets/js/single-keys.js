// Shortcuts of one character can be switched off, since speech input sets them off by accident.

import { byId } from "./dom.js";
import { attempt } from "./library.js";

const KEY = "hedgerow.single-keys";
const box = byId("single-keys");

export const isSwitchedOff = ({ key, ctrlKey, metaKey }) => !box.checked && /^\S$/u.test(key) && !ctrlKey && !metaKey;

box.checked = attempt(() => localStorage.getItem(KEY)) !== "off";
box.addEventListener("change", () => attempt(() => localStorage.setItem(KEY, box.checked ? "on" : "off")));
