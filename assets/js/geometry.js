// The size of each variable, and the bend of each edge. A variable is an ellipse {x, y, width, height}.

export const FONT = { size: 17, weight: 600, family: getComputedStyle(document.body).fontFamily };
const LINE = 20;
const WRAP_AT = 130;
const CLEARANCE = 14;
const PIECES = 8;
const ruler = document.createElement("canvas").getContext("2d");
const shapes = new Map();
ruler.font = `${FONT.weight} ${FONT.size}px ${FONT.family}`;

export const widthOf = (text) => ruler.measureText(text).width;

/** A name broken into lines, and the ellipse that holds them. */
export function shapeOf(name) {
  if (!shapes.has(name)) {
    const limit = Math.max(WRAP_AT, Math.sqrt(widthOf(name) * LINE * 2.5));
    const lines = [""];
    for (const word of name.match(/[^\s_/-]{1,24}[\s_/-]*|[\s_/-]+/gu) ?? []) {
      if (lines.at(-1) && widthOf(lines.at(-1) + word.trimEnd()) > limit) lines.push("");
      lines[lines.length - 1] += word;
    }
    const trimmed = lines.map((line) => line.trim());
    const width = Math.max(...trimmed.map(widthOf)) * (lines.length > 1 ? 1.3 : 1.1) + 26;
    const height = Math.max(52, lines.length * LINE * 1.4 + 16);
    shapes.set(name, { text: trimmed.join("\n"), width: Math.max(52, Math.round(width)), height });
  }
  return shapes.get(name);
}

/** How far a point lies outside a variable's rim. Negative inside. */
export function beyondRim(node, { x, y }) {
  const [dx, dy] = [x - node.x, y - node.y];
  const scaled = Math.hypot((2 * dx) / node.width, (2 * dy) / node.height);
  return scaled ? Math.hypot(dx, dy) * (1 - 1 / scaled) : -node.height / 2;
}

/** The point `gap` outside a variable's rim, in the direction of `point`. */
function rimTowards(node, point, gap) {
  const distance = Math.hypot(point.x - node.x, point.y - node.y) || 1;
  const share = (distance - beyondRim(node, point) + gap) / distance;
  return { x: node.x + (point.x - node.x) * share, y: node.y + (point.y - node.y) * share };
}

/** An edge is a quadratic curve whose control point lies `bend` to the right of its middle. */
export function controlPoint(a, b, bend) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  return { x: (a.x + b.x) / 2 - ((b.y - a.y) / length) * bend, y: (a.y + b.y) / 2 + ((b.x - a.x) / length) * bend };
}

/** SVG path data for an edge, from rim to rim. Either end may be a bare point. */
export function curve(a, b, bend, gap = 0) {
  const control = controlPoint(a, b, bend);
  const [from, to] = [a, b].map((end) => (end.width ? rimTowards(end, control, gap) : end));
  return `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`;
}

/** How far a point is from the quadratic curve that runs from `a` through `middle` to `b`. */
export function distanceToCurve(point, a, middle, b) {
  const along = (t, axis) =>
    a[axis] * (1 - t) * (1 - 2 * t) + 4 * middle[axis] * t * (1 - t) + b[axis] * t * (2 * t - 1);
  let least = Infinity;
  for (let piece = 0; piece < PIECES; piece++) {
    const [x, y] = [along(piece / PIECES, "x"), along(piece / PIECES, "y")];
    const [dx, dy] = [along((piece + 1) / PIECES, "x") - x, along((piece + 1) / PIECES, "y") - y];
    const share = Math.max(0, Math.min(1, ((point.x - x) * dx + (point.y - y) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, Math.hypot(x + share * dx - point.x, y + share * dy - point.y));
  }
  return least;
}

export const arcBend = (a, b) => Math.min(230, 36 + 0.24 * Math.hypot(b.x - a.x, b.y - a.y));

/** The variables that an edge could hit: how far along and aside each is, and the room that it needs. */
function obstacles(a, b, nodes, reach) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const [ux, uy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  const found = [];
  for (const node of nodes) {
    const along = ((node.x - a.x) * ux + (node.y - a.y) * uy) / length;
    if (along <= 0 || along >= 1 || node === a || node === b) continue;
    const aside = (node.y - a.y) * ux - (node.x - a.x) * uy;
    if (Math.abs(aside) > reach) continue;
    found.push({ along, aside, length, room: Math.hypot(node.width * uy, node.height * ux) / 2 + CLEARANCE });
  }
  return found;
}

function hits({ along, aside, length, room }, bend) {
  const slope = (2 * (1 - 2 * along) * bend) / length;
  return Math.abs(aside - 2 * along * (1 - along) * bend) < room * Math.hypot(1, slope);
}

/** The directions in which an edge leaves its two ends. */
function exits(a, b, bend) {
  const control = controlPoint(a, b, bend);
  return [a, b].map((end) => [end, Math.atan2(control.y - end.y, control.x - end.x)]);
}

/**
 * A bend for each edge: the gentlest that clears other variables, the other edges between the same two, and arrowheads.
 * `nodes` maps ids to ellipses. Where either side would do, an edge bends away from the middle of the graph.
 * An `upward` edge would rather arch. Only the ellipses in `avoided` are cleared.
 */
export function bends(nodes, edges, avoided = [...nodes.values()]) {
  const all = [...nodes.values()];
  const middle = { x: 0, y: 1 };
  for (const node of all) {
    middle.x += node.x / all.length;
    middle.y += node.y / all.length;
  }
  const taken = new Map();
  const directions = new Map(all.map((node) => [node, []]));
  const overlaps = ([end, angle]) => directions.get(end).some((other) => Math.cos(other - angle) > 0.96);
  const result = new Map();
  const arcsLast = [...edges].sort((one, other) => (one.kind === "<->") - (other.kind === "<->"));
  for (const edge of arcsLast) {
    const [a, b] = [nodes.get(edge.source), nodes.get(edge.target)];
    const from = edge.upward ? { x: a.x, y: a.y + 1 } : middle;
    const outward = (from.y - a.y) * (b.x - a.x) - (from.x - a.x) * (b.y - a.y) > 0 ? -1 : 1;
    const sizes =
      edge.kind === "<->" ? [1, 1.4, 0.7, 1.9, 2.5].map((k) => k * arcBend(a, b)) : [0, 50, 90, 130, 180, 250];
    const near = obstacles(a, b, avoided, sizes.at(-1) / 2 + 120);
    const [pair, sense] = edge.source < edge.target ? [edge.source + edge.target, 1] : [edge.target + edge.source, -1];
    const rivals = taken.get(pair) ?? [];
    let best = { cost: Infinity };
    for (const bend of sizes.flatMap((size) => [outward * size, -outward * size])) {
      const crowded = rivals.some((other) => Math.abs(other - bend * sense) < 45);
      const cost =
        near.filter((node) => hits(node, bend)).length +
        100 * crowded +
        (edge.upward && bend * outward < 0 ? 0.9 : 0) +
        (bend ? exits(a, b, bend).filter(overlaps).length / 4 : 0);
      if (cost < best.cost) best = { cost, bend: Math.round(bend) };
      if (!cost) break;
    }
    taken.set(pair, [...rivals, best.bend * sense]);
    for (const [end, angle] of exits(a, b, best.bend)) directions.get(end).push(angle);
    result.set(edge, best.bend);
  }
  return result;
}
