// The dialog that gives a link to practice or to a set.

import { byId, element } from "./dom.js";
import { askPractice } from "./practice-channel.js";
import { linkAddress } from "./room.js";

const field = byId("class-link-text");
const copying = byId("class-link-copy");

function show({ link = "", cautions = [], qr = "", error }) {
  field.value = link;
  copying.dataset.copy = link;
  copying.disabled = !link;
  copying.parentElement.hidden = Boolean(error);
  const items = (error ? [error] : cautions).map((text) => element("li", {}, text));
  byId("class-link-cautions").replaceChildren(...items);
  byId("class-link-qr").innerHTML = qr;
  copying.focus();
}

export async function showClassLink(about, request) {
  show({});
  byId("class-link-about").textContent = about;
  byId("class-link").showModal();
  show(await askPractice({ ...request, address: await linkAddress() }, "class-link"));
}

field.addEventListener("focus", () => field.select());
