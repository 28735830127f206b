// A small picture of a document.

import { arrowhead, svg } from "./dom.js";
import { hasRole, ROLES } from "./edits.js";
import { bends, controlPoint, curve, shapeOf } from "./geometry.js";
import { label, measure } from "./worlds-labels.js";
import { arrange } from "./worlds-layout.js";

const SMALLEST = { width: 460, height: 230 };
let count = 0;

export function thumbnail(document) {
  const nodes = new Map(document.nodes.map((node) => [node.id, { ...node, ...shapeOf(node.name) }]));
  const variables = [...nodes.values()].map(({ id, name, x, y, width, height, latent }) => {
    const role = latent ? "latent" : (Object.keys(ROLES).find((each) => hasRole(document, each, id)) ?? "");
    const words = name.length <= 2 ? [svg("text", { x, y }, name)] : [];
    return svg("g", { class: role }, svg("ellipse", { cx: x, cy: y, rx: width / 2 + 3, ry: height / 2 + 3 }), ...words);
  });
  return sketch(nodes, document.edges, variables);
}

/** A small picture of a counterfactual graph. */
export function worldsThumbnail(picture) {
  const all = picture.nodes
    .filter((node) => node.shown)
    .map((node) => ({ ...node, ...measure({ ...node, value: "" }), value: "" }));
  arrange(all, new Map(), () => false);
  const copies = all.map((node) => {
    const { x, y, width, height } = node;
    const box = {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: node.classes.includes("fixed") ? 0 : height / 2,
    };
    return svg("g", { class: "copy-of" }, svg("rect", box), label(node));
  });
  return sketch(new Map(all.map((node) => [node.id, node])), picture.edges, copies);
}

function sketch(nodes, links, variables) {
  const points = [...nodes.values()];
  const head = `thumbnail-head-${++count}`;
  const edges = [...bends(nodes, links)].map(([edge, bend]) => {
    const [a, b] = [nodes.get(edge.source), nodes.get(edge.target)];
    points.push({ ...controlPoint(a, b, bend / 2), width: 0, height: 0 });
    const classes = ["edge", edge.kind === "<->" ? "arc" : "", ...(edge.classes ?? [])];
    const path = svg("path", { d: curve(a, b, bend, 6), class: classes.join(" ") });
    if (edge.kind.endsWith(">")) path.setAttribute("marker-end", `url(#${head})`);
    if (edge.kind.startsWith("<")) path.setAttribute("marker-start", `url(#${head})`);
    return path;
  });
  const [[x, width], [y, height]] = [
    ["x", "width"],
    ["y", "height"],
  ].map(([axis, size]) => {
    const low = points.reduce((least, p) => Math.min(least, p[axis] - p[size] / 2), points[0]?.[axis] ?? 0);
    const high = points.reduce((most, p) => Math.max(most, p[axis] + p[size] / 2), low);
    const extent = Math.max(high - low + 40, SMALLEST[size]);
    return [(low + high - extent) / 2, extent];
  });
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": "true" },
    arrowhead(head),
    ...edges,
    ...variables,
  );
}
