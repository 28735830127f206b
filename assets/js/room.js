// The Room dialog, and the address that links are made with: components/room.py.

import { actions } from "./actions.js";
import { byId, element } from "./dom.js";

const PAGE = location.origin + location.pathname;
const AWAY = element("p", {}, "The server is not answering, so the room’s address is not known.").outerHTML;
const PATIENCE_MS = 10_000;
/** The address that the user chose, if the computer is on several networks. */
let preferred = null;

async function room() {
  try {
    const response = await fetch(`room?${new URLSearchParams({ page: PAGE })}`, {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return await response.json();
  } catch {
    return { addresses: [], otherwise: AWAY };
  }
}

const chosenOf = ({ addresses }) => addresses.find(({ url }) => url === preferred) ?? addresses[0];

/** Resolves to the address to start a link with: the room's, or else this page's own. */
export const linkAddress = async () => chosenOf(await room())?.url ?? PAGE;

function show(reply) {
  const chosen = chosenOf(reply);
  byId("room-address").innerHTML = chosen?.html ?? reply.otherwise;
  for (const button of byId("room-networks").children) button.ariaPressed = button.value === chosen.url;
}

function choice(reply, { url, network }) {
  const button = element("button", { value: url }, `${network} ${new URL(url).hostname}`);
  button.addEventListener("click", () => {
    preferred = url;
    show(reply);
  });
  return button;
}

actions.room = async () => {
  const reply = await room();
  const several = reply.addresses.length > 1 ? reply.addresses : [];
  byId("room-networks").replaceChildren(...several.map((address) => choice(reply, address)));
  show(reply);
  byId("share").close();
  byId("room").showModal();
};
