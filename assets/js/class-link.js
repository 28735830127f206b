// The dialog that gives a link to practice or to a set.

import { byId } from "./dom.js";
import { linkBox } from "./link-box.js";
import { askPractice } from "./practice-channel.js";
import { linkAddress } from "./room.js";

const show = linkBox("class");

export async function showClassLink(about, request) {
  show({});
  byId("class-about").textContent = about;
  byId("for-class").showModal();
  show(await askPractice({ ...request, address: await linkAddress() }, "class-link"));
}
