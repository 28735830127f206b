// The kind of question, choosing paths, and the questions that are offered instead.

import { actions } from "./actions.js";
import { follow, setView, viewOf } from "./answers.js";
import { cy } from "./canvas.js";
import { byId } from "./dom.js";
import { openMenu } from "./menus.js";
import { toast } from "./notices.js";
import { paint, setHtml } from "./paint.js";
import { pickVariables } from "./picker.js";
import { setKind, setRule } from "./question-edits.js";
import { serverEdit } from "./server-edits.js";
import * as store from "./store.js";

const menu = byId("path-menu");
const offers = byId("instead");
const isOpen = () => menu.matches(":popover-open");
const isAlongPaths = () => store.current().question.kind === "along-paths";
/** Clicks on arrows and paths. Each waits its turn, since a newer server edit would replace it. */
let clicks = [];
let paintedKind = null;

function sendClick() {
  const mine = clicks;
  serverEdit(...mine[0], {
    done: (error) => {
      if (error) toast(error);
      mine.shift();
      if (mine === clicks && mine.length) sendClick();
    },
  });
}

function click(operation, text) {
  if (clicks.push([operation, text]) === 1) sendClick();
}

function onArrow({ target, originalEvent }) {
  const plain = !(originalEvent.shiftKey || originalEvent.ctrlKey || originalEvent.metaKey);
  if (plain && isAlongPaths() && cy.container().dataset.tool === "move") {
    click("click-arrow", `${target.data("source")} ${target.data("target")}`);
  }
}

/** The list opens at the side, where it hides the least of the arrows that it colours. */
function openPaths() {
  const { right, bottom } = byId("question").getBoundingClientRect();
  setHtml({ "path-list": "" });
  openMenu(menu, 0, bottom + 6);
  menu.style.left = `${Math.max(8, right - menu.offsetWidth - 8)}px`;
  setView("instead", { page: 0 });
}

function chooseRule({ dataset: { rule } }) {
  store.change((draft) => setRule(draft, rule));
  if (rule === "through" || rule === "avoiding") pickVariables(byId("pick-paths"), "via");
}

function showKind(cause) {
  const { kind, rule, arrows, added, removed } = store.current().question;
  if (cause === "open") {
    clicks = [];
    setHtml({ instead: "" });
  }
  // The slots of another kind's sentence would edit parts that this question lacks.
  byId("sentence").inert = kind !== paintedKind;
  for (const button of byId("kinds").children) button.ariaPressed = button.dataset.kind === kind;
  if (!isAlongPaths()) return menu.togglePopover(false);
  const untouched = ![arrows, added, removed].some((list) => list?.length);
  for (const preset of menu.querySelectorAll("[data-rule]")) {
    preset.ariaPressed = untouched && preset.dataset.rule === rule;
  }
}

follow("instead", {
  wanted({ state }) {
    paintedKind = store.current().question.kind;
    byId("sentence").inert = false;
    viewOf("instead").paths = Number(isOpen());
    if (state !== "blocked") setHtml({ instead: "" });
    return state === "blocked" || isOpen();
  },
  onStale() {
    offers.inert = true;
  },
  onReply(reply) {
    offers.inert = false;
    paint("instead", reply.error ? { html: { instead: "" } } : reply);
    if (reply.error) toast(reply.error);
  },
});
Object.assign(actions, {
  "question-kind": ({ dataset }) => store.change((draft) => setKind(draft, dataset.kind)),
  "pick-paths": openPaths,
  "path-rule": chooseRule,
  "tick-path": ({ dataset }) => click("tick-path", dataset.path),
});
cy.on("tap", "edge.directed", onArrow);
store.subscribe(showKind);
