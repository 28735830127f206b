// The graph in words: components/outline.py.

import { actions } from "./actions.js";
import { fit } from "./canvas.js";
import { Channel } from "./channel.js";
import { byId, element } from "./dom.js";
import { focusFirst, isNavigating } from "./focus.js";
import { setHtml } from "./paint.js";
import * as store from "./store.js";

const panel = byId("outline");
const channel = new Channel("panel");
let page = 0;

function onReply({ html, error }) {
  panel.ariaBusy = null;
  setHtml(html ?? { "outline-body": element("p", {}, error).outerHTML });
}

function refresh() {
  if (panel.hidden) return;
  panel.ariaBusy = "true";
  channel.ask(() => JSON.stringify({ document: store.current(), view: { tab: "outline", page } }), onReply);
}

function toggle() {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !panel.hidden;
  byId("show-outline").ariaExpanded = !panel.hidden;
  refresh();
  fit();
  if (!panel.hidden) panel.focus();
  else if (hadFocus && isNavigating()) focusFirst([byId("graph")]);
}

Object.assign(actions, {
  outline: toggle,
  "outline-page": ({ dataset }) => {
    page = Number(dataset.page);
    refresh();
  },
});
store.subscribe((cause) => {
  if (cause === "open") page = 0;
  refresh();
});
