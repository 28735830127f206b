// The kind of question, choosing paths, and the questions that are offered instead.

import { actions } from "./actions.js";
import { follow, setView, viewOf } from "./answers.js";
import { cy } from "./canvas.js";
import { byId } from "./dom.js";
import { openMenu } from "./menus.js";
import { toast } from "./notices.js";
import { paint, setHtml } from "./paint.js";
import { pickVariables } from "./picker.js";
import { setKind, setRule, spelledOut } from "./question-edits.js";
import { serverEdit } from "./server-edits.js";
import * as store from "./store.js";

const ARROW_CLICKED = "That changed the question’s paths. Delete removes the arrow; Shift-click only selects it.";
const menu = byId("path-menu");
const offers = byId("instead");
const isOpen = () => menu.matches(":popover-open");
const isAlongPaths = () => store.current().question.kind === "along-paths";
/** Clicks on arrows and paths. Each waits its turn, since a newer server edit would replace it. */
let clicks = [];
let paintedKind = null;

function sendClick() {
  const mine = clicks;
  const [operation, text] = mine[0];
  const before = JSON.stringify(store.current().question);
  serverEdit(operation, text, {
    done: (error) => {
      if (error) toast(error);
      else if (operation === "click-arrow" && JSON.stringify(store.current().question) !== before) toast(ARROW_CLICKED);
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
  if (plain && cy.container().dataset.tool === "move") colour(target);
}

function colour(arrow) {
  if (isAlongPaths()) click("click-arrow", `${arrow.data("source")} ${arrow.data("target")}`);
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

function chooseKind({ dataset: { kind } }) {
  const evidence = () => spelledOut(store.current().question).given;
  const before = evidence();
  store.change((draft) => setKind(draft, kind));
  const lost = store.current().nodes.filter(({ id }) => before.includes(id) && !evidence().includes(id));
  if (lost.length)
    toast(`An effect cannot have evidence on ${lost.map(({ name }) => name).join(" or ")}, so it was left out.`);
}

function showKind(cause) {
  const { kind, rule, arrows, added, removed } = store.current().question;
  if (cause === "open") {
    clicks = [];
    paint("instead", { html: { instead: "", sentence: "", "path-list": "" }, fields: { query: "" } });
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
  "question-kind": chooseKind,
  "pick-paths": openPaths,
  "path-rule": chooseRule,
  "tick-path": ({ dataset }) => click("tick-path", dataset.path),
});
cy.on("tap", "edge.directed", onArrow);
cy.on("press", "edge.directed", ({ target }) => colour(target));
store.subscribe(showKind);
