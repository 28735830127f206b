// A small picture of a document.

import { arrowhead, svg } from "./dom.js";
import { hasRole, ROLES } from "./edits.js";
import { bends, controlPoint, curve, shapeOf } from "./geometry.js";

const SMALLEST = { width: 460, height: 230 };
let count = 0;

export function thumbnail(document) {
  const nodes = new Map(document.nodes.map((node) => [node.id, { ...node, ...shapeOf(node.name) }]));
  const points = [...nodes.values()];
  const head = `thumbnail-head-${++count}`;
  const edges = [...bends(nodes, document.edges)].map(([edge, bend]) => {
    const [a, b] = [nodes.get(edge.source), nodes.get(edge.target)];
    points.push({ ...controlPoint(a, b, bend / 2), width: 0, height: 0 });
    const path = svg("path", { d: curve(a, b, bend, 6), class: edge.kind === "<->" ? "edge arc" : "edge" });
    if (edge.kind.endsWith(">")) path.setAttribute("marker-end", `url(#${head})`);
    if (edge.kind.startsWith("<")) path.setAttribute("marker-start", `url(#${head})`);
    return path;
  });
  const variables = [...nodes.values()].map(({ id, name, x, y, width, height, latent }) => {
    const role = latent ? "latent" : (Object.keys(ROLES).find((each) => hasRole(document, each, id)) ?? "");
    const label = name.length <= 2 ? [svg("text", { x, y }, name)] : [];
    return svg("g", { class: role }, svg("ellipse", { cx: x, cy: y, rx: width / 2 + 3, ry: height / 2 + 3 }), ...label);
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
