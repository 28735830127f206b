// The Share dialog: components/share.py.

import { actions } from "./actions.js";
import { byId, element } from "./dom.js";
import { askFile } from "./file-channel.js";
import { linkAddress } from "./room.js";
import * as store from "./store.js";

const field = byId("share-link");
const copying = byId("share-copy");

function show({ link = "", cautions = [], qr = "", error }) {
  field.value = link;
  copying.dataset.copy = link;
  copying.disabled = !link;
  copying.parentElement.hidden = Boolean(error);
  byId("share-cautions").replaceChildren(...(error ? [error] : cautions).map((text) => element("li", {}, text)));
  byId("share-qr").innerHTML = qr;
  copying.focus();
}

actions.share = async () => {
  show({});
  byId("share").showModal();
  show(await askFile({ kind: "share", address: await linkAddress(), document: store.current() }));
};
actions["save-drawing"] = () => store.downloadDocument(store.current());
field.addEventListener("focus", () => field.select());
