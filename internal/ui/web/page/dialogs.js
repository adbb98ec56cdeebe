// The dialogs. One whose command fails stays open, with the message.

import { element, find, input, make, thumbnail, toast, write } from "./dom.js";
import { inWorker, send } from "./engine.js";
import { download, linkTo, longestLink, openFiles, whyTooLong } from "./files.js";
import { showRecent } from "./recent-list.js";
import { now, perform, request, shown } from "./session.js";

/** @param {string} name */
const dialog = (name) => find(`${name}-dialog`, HTMLDialogElement);

/**
 * @param {string} name
 * @param {string} message
 */
function complain(name, message) {
  dialog(name).querySelector(".error")?.replaceChildren(message);
}

/** @param {string} name */
export function show(name) {
  complain(name, "");
  dialog(name).showModal();
}

/**
 * Does a dialog's work, and closes it unless that fails. Closing it first stops the work.
 * @param {string} name
 * @param {() => Promise<Reply | undefined>} work
 */
async function submit(name, work) {
  const stop = () => void now({ op: "stop" });

  toast("");
  dialog(name).addEventListener("close", stop);
  const reply = await work();
  dialog(name).removeEventListener("close", stop);
  if (reply?.error) complain(name, reply.error);
  else dialog(name).close();
}

/**
 * @param {string} name
 * @param {() => Promise<Reply | undefined>} work
 */
function onSubmit(name, work) {
  element(`${name}-form`).addEventListener("submit", (event) => {
    event.preventDefault();
    void submit(name, work);
  });
}

for (const each of document.querySelectorAll("dialog")) {
  each.querySelector("[data-close]")?.addEventListener("click", () => each.close());
}

export async function showOpen() {
  input("filter").value = "";
  show("open");
  write("no-match", "");
  void showRecent({ choose: (open) => void submit("open", open), complain: (message) => complain("open", message) });
  const { patterns = [] } = await send({ op: "patterns", light: shown.light });
  const cards = patterns.map((entry) => {
    const card = Object.assign(make("button", thumbnail(entry), entry.name), { type: "button", title: entry.note });
    card.addEventListener("click", () => void submit("open", () => request({ op: "open", text: entry.id }, entry.id)));
    return make("li", card);
  });
  element("gallery").replaceChildren(...cards);
  filter();
}

/**
 * Returns the words of a text, in lower case and without accents.
 * @param {string} text
 */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Shows the patterns whose name or note has every word of the filter. A single letter must begin a word. */
function filter() {
  const typed = input("filter").value.trim();
  const cards = [...element("gallery").querySelectorAll("li")];
  for (const card of cards) {
    const words = wordsOf(`${card.textContent} ${card.querySelector("button")?.title}`);
    const has = (/** @type {string} */ part) =>
      part.length > 1 ? words.join("").includes(part) : words.some((word) => word.startsWith(part));
    card.hidden = !wordsOf(typed).every(has);
  }
  write("no-match", cards.length > 0 && cards.every((card) => card.hidden) ? `No built-in pattern matches "${typed}".` : "");
}

input("filter").addEventListener("input", filter);
element("choose").addEventListener("click", () => input("file").click());
input("file").addEventListener("change", () => {
  const files = [...(input("file").files ?? [])];
  input("file").value = "";
  void submit("open", () => openFiles(files, request));
});
onSubmit("open", () => request({ op: "open", text: "the text" }, find("open-text", HTMLTextAreaElement).value));

export function showSave() {
  const stem = shown.status?.name.replace(/\.\w+(\.gz)?$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  input("save-name").value = stem?.toLowerCase() || "pattern";
  show("save");
}

onSubmit("save", async () => {
  const extension = find("save-format", HTMLSelectElement).value;
  const typed = input("save-name").value;
  const name = typed.toLowerCase().endsWith(extension) ? typed : typed + extension;
  const reply = await request({ op: "export", text: name });
  if (!reply.error && !reply.stopped) download(name, reply.body);
  return reply;
});

export function showRule() {
  input("rule-text").value = shown.status?.rule ?? "";
  show("rule");
  input("rule-text").select();
}

onSubmit("rule", () => request({ op: "rule" }, input("rule-text").value));

export async function showShare() {
  const reply = await perform({ op: "copy" });
  if (reply.error || reply.stopped) return;
  const rle = new TextDecoder().decode(reply.body);
  const link = linkTo(rle);
  if (link.length > longestLink) return toast(whyTooLong(rle), true);
  const holds = `The link itself holds the ${shown.status?.selection ? "selection" : "pattern"}.`;
  const local =
    'It opens in this browser while the command runs. Others can paste it on their own board, or give it to "life" as FILE.';
  const file = reply.missingRule ? `Send ${reply.missingRule}.rule with it: the link only names that rule.` : "";
  input("link").value = link;
  write("link-note", [holds, inWorker ? "" : local, file].filter(Boolean).join(" "));
  show("share");
  input("link").select();
}

element("share-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(input("link").value);
    dialog("share").close();
    toast("Copied the link.");
  } catch {
    complain("share", "The browser keeps this page from the clipboard, so copy the link from the field.");
  }
});
