// The few phrases that cannot wait for the server, since they follow each key.

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function edgeWords({ source, kind, target }, nameOf) {
  const [a, b] = [source, target].map(nameOf);
  if (kind === "->") return `arrow from ${a} to ${b}`;
  return `${kind === "<->" ? "hidden common cause of" : "unsettled edge between"} ${a} and ${b}`;
}
