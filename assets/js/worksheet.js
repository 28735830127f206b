// A set on paper: components/teaching/worksheet.py.

import { byId } from "./dom.js";
import { askPractice } from "./practice-channel.js";

const frame = byId("worksheet-page");
const printing = byId("worksheet-print");
let shown;

async function write() {
  printing.disabled = true;
  const key = byId("worksheet-key").checked;
  printing.textContent = key ? "Print key" : "Print worksheet";
  const request = { want: "worksheet", set: shown, key };
  const { page = "", error = "" } = await askPractice(request, "worksheet");
  byId("worksheet-error").textContent = error;
  frame.srcdoc = page;
}

export function showWorksheet(set) {
  shown = set;
  byId("worksheet-plain").checked = true;
  byId("worksheet").showModal();
  write();
}

frame.addEventListener("load", () => printing.toggleAttribute("disabled", !frame.srcdoc));
printing.addEventListener("click", () => frame.contentWindow.print());
byId("worksheet-choice").addEventListener("change", write);
