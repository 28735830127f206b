// Which drawing opens: a link's, the command line's, the last one, or the first example.

import { followAddress, onAddress } from "./activity.js";
import { clearAnswer } from "./answers.js";
import { byId, start } from "./dom.js";
import { newDrawing } from "./drawings.js";
import { openExample } from "./gallery.js";
import * as library from "./library.js";
import { clearNotice, notice } from "./notices.js";
import { openRunLink } from "./runs.js";
import { serverDocument } from "./server-edits.js";
import * as store from "./store.js";

/** Some chat programs percent-encode the signs between a link's parts. */
const mended = (link) =>
  /#(graph|drawing|query|title)%3D/i.test(link)
    ? link.replace(/(#|&|%26)(graph|drawing|query|title)%3D/gi, (_, sign, key) => `${sign === "#" ? "#" : "&"}${key}=`)
    : link;
const hasLink = () => /[#&](graph|drawing|query)=/.test(mended(location.hash));

/** `done(opened)` is told how it went. */
function openFragment(fragment, done) {
  clearNotice("link");
  serverDocument("link", fragment, ({ document, error }) => {
    if (error) notice("link", `This link could not be opened. ${error}`);
    else store.create(document);
    const query = new URLSearchParams(fragment).get("query");
    if (!error && query && document.question.kind === "effect" && !document.question.outcomes.length) retype(query);
    done?.(!error);
  });
}

/** A question that could not be read goes into its field, which says why and lets it be corrected. */
function retype(query) {
  byId("query").value = query;
  byId("query").dispatchEvent(new Event("input"));
}

function openLink() {
  clearAnswer();
  // After a failure the fragment stays, so that it can be corrected.
  openFragment(mended(location.hash).slice(1), (opened) => (opened ? dropFragment() : newDrawing()));
}

/** The fragment of a link that stands alone, in brackets or in a sentence. One in a graph's comment is not meant. */
function fragmentIn(text) {
  const start = text.search(/(?<=\S)#(?:(?:title|query)=[^#\n]*&)?(?:drawing|graph)=|^#(?:drawing|graph)=/);
  const [before, link] = [text.slice(0, start), text.slice(start + 1)];
  if (start < 0 || /[{]|->/.test(before)) return null;
  // Mail programs wrap a long link, and base64 has no spaces.
  const packed = link.match(/^drawing=\w*\.?[\w\s-]*/)?.[0];
  if (packed) return /[{]|->/.test(link.replace(/^\S*/, "")) ? null : packed.replace(/\s/g, "");
  const closer = { "<": ">", "(": ")", '"': '"' }[before.match(/[<("](?=[^\s<("]*$)/)?.[0]];
  if (!closer && !/\s/.test(before)) return link;
  const [line] = link.split("\n");
  return closer && line.includes(closer) ? line.slice(0, line.lastIndexOf(closer)) : line.replace(/[.!?]\s*$/, "");
}

/** Opens what is in a link to any Hedgerow, without visiting its address. Returns whether `text` has such a link. */
export function openPastedLink(text) {
  const fragment = fragmentIn(mended(text));
  if (fragment) openFragment(fragment);
  return Boolean(fragment) || (!/[{]|->/.test(text) && openRunLink(text));
}

/** Once the drawing is stored, a reload must keep later edits and not open the link again. */
function dropFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

function openStored() {
  const { opening } = start;
  if (opening && library.isFirstTime(opening.origin)) {
    const earlier = library.all().find((record) => record.origin === opening.origin && record.document);
    return earlier ? store.open(earlier) : store.create(opening.document, opening.origin);
  }
  const last = library.load(library.lastId());
  if (last?.problem) notice("stored", `Your last drawing ${last.problem}. It is kept as it is, under Drawings.`);
  const record = last?.document ? last : library.all().find((other) => other.document && !other.untouched);
  if (record) store.open(record);
  else openExample(Object.keys(start.examples)[0]);
}

export function openFirstDrawing() {
  if (hasLink()) store.open({ id: library.newId(), document: store.emptyDocument() });
  else openStored();
  onAddress(() => hasLink() && openLink());
  followAddress();
  store.subscribe((cause) => cause !== "open" && hasLink() && document.getElementById("notice-link") && dropFragment());
}
