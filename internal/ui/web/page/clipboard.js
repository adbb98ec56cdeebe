// Copy and paste, as RLE. Where a browser keeps the page from the clipboard, they work within the page.

import { toast } from "./dom.js";
import { cellAt } from "./geometry.js";
import { pair } from "./numbers.js";
import { canvas, perform, shown } from "./session.js";

let copied = "";
let onlyHere = false;

/** Reports whether the cells were copied. */
export async function copy() {
  const text = perform({ op: "copy" }).then((reply) => {
    if (reply.error || reply.stopped) throw new Error(reply.error);
    copied = new TextDecoder().decode(reply.body);
    return new Blob([copied], { type: "text/plain" });
  });
  try {
    // Some browsers let a page write only at once, and so only a promise of the text.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    onlyHere = false;
  } catch {
    onlyHere = true;
  }
  try {
    await text;
  } catch {
    return false; // perform has said why
  }
  toast(onlyHere ? "Copied within this page: the browser keeps it from the clipboard." : "Copied as RLE.");
  return true;
}

export async function cut() {
  if (await copy()) await perform({ op: "delete" });
}

/** @param {string} [text] what a paste event gave */
export async function paste(text) {
  const atPointer = shown.pointer && canvas.matches(":hover") ? pair(cellAt(shown.pointer)) : undefined;
  const to = shown.atCursor ? shown.status?.cursor : atPointer;
  const given = onlyHere ? copied : (text ?? (await navigator.clipboard?.readText().catch(() => undefined)));
  const clipboard = given ?? copied;
  if (!clipboard)
    return toast("There is nothing to paste, or the browser keeps this page from the clipboard: Open takes text too.");
  const { error } = await perform({ op: "paste", to }, clipboard);
  if (error) return;
  shown.tool = "select";
  if (given === undefined)
    toast("Pasted the last copy made here: the browser keeps this page from the clipboard. Ctrl+V pastes from there.");
}

// The clipboard may have changed while the user was away.
addEventListener("blur", () => {
  onlyHere = false;
});
