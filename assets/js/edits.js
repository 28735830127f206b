// Changes to a draft of the document, for `store.change`.

import { forgetDeleted } from "./question-edits.js";

export { hasRole, ROLES, toggleRole } from "./question-edits.js";

const SYMMETRIC = ["<->", "--", "@-@"];

/** An edge is known by its ends and its kind. */
export function edgeId({ source, kind, target }) {
  return SYMMETRIC.includes(kind) && source > target ? `${target}${kind}${source}` : `${source}${kind}${target}`;
}

function freeName(draft) {
  const taken = new Set(draft.nodes.map((node) => node.name));
  for (let count = 0; ; count++) {
    const name = String.fromCharCode(65 + (count % 26)) + (Math.floor(count / 26) || "");
    if (!taken.has(name)) return name;
  }
}

export function freeId(document) {
  // The question or a choice may still name a deleted variable, whose id must not come back as another's.
  const named = JSON.stringify([document.question, document.data, document.review]);
  const used = `${document.nodes.map((node) => node.id)} ${named}`.match(/\bn\d{1,9}\b/g);
  return `n${1 + (used ?? []).reduce((most, id) => Math.max(most, Number(id.slice(1))), 0)}`;
}

export function addNode(draft, id, { x, y }) {
  draft.nodes.push({ id, name: freeName(draft), x: Math.round(x), y: Math.round(y) });
}

export function addEdge(draft, edge) {
  if (!draft.edges.some((other) => edgeId(other) === edgeId(edge))) draft.edges.push(edge);
}

/** Replaces each edge in `ids` by `rewrite(edge)`. */
export function rewriteEdges(draft, ids, rewrite) {
  const edges = draft.edges.map((edge) => (ids.includes(edgeId(edge)) ? rewrite(edge) : edge));
  draft.edges = [...new Map(edges.map((edge) => [edgeId(edge), edge])).values()];
}

export function remove(draft, ids) {
  const gone = new Set(ids);
  draft.nodes = draft.nodes.filter((node) => !gone.has(node.id));
  draft.edges = draft.edges.filter((edge) => ![edgeId(edge), edge.source, edge.target].some((id) => gone.has(id)));
  forgetDeleted(draft);
}

export function toggleMark(draft, mark, ids) {
  const nodes = draft.nodes.filter((node) => ids.includes(node.id));
  const had = nodes.every((node) => node[mark]);
  for (const node of nodes) node[mark] = had ? undefined : true;
}
