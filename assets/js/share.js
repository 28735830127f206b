// The Share dialog: components/share.py.

import { actions } from "./actions.js";
import { byId } from "./dom.js";
import { askFile } from "./file-channel.js";
import { linkBox } from "./link-box.js";
import { linkAddress } from "./room.js";
import * as store from "./store.js";

const show = linkBox("share");

actions.share = async () => {
  show({});
  byId("share").showModal();
  show(await askFile({ kind: "share", address: await linkAddress(), document: store.current() }));
};
actions["save-drawing"] = () => store.downloadDocument(store.current());
