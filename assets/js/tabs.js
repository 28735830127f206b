// The tabs under the answer. Only the open one is asked for.

import { follow, setView, viewOf } from "./answers.js";
import { setClasses } from "./canvas.js";
import { byId } from "./dom.js";
import { paint } from "./paint.js";

let open = null;

const panel = () => byId(`panel-${open}`);

function onStale() {
  setClasses("panel", {});
  if (panel().dataset.channel === "panel") panel().ariaBusy = "true";
}

function onReply(reply) {
  paint("panel", reply);
  byId("panel-error").textContent = reply.error ?? "";
  if (!reply.error) panel().ariaBusy = null;
}

function wanted() {
  viewOf("panel").tab = open;
  return panel().dataset.channel === "panel";
}

export function openTab(tab) {
  open = tab;
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.ariaSelected = button.dataset.tab === tab;
    byId(`panel-${button.dataset.tab}`).hidden = button.dataset.tab !== tab;
  }
  byId("panel-error").textContent = "";
  onStale();
  setView("panel", {}, { replace: true });
}

follow("panel", { wanted, onStale, onReply });
openTab("why");
