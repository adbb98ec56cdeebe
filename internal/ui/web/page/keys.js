// The keyboard. Fields and dialogs keep their keys.

import { actions } from "./actions.js";
import { paste } from "./clipboard.js";
import { dismiss, element, make, toast } from "./dom.js";
import { openFiles } from "./files.js";
import { canDraw, glide, penState } from "./pointer.js";
import { canvas, now, perform, redraw, shown } from "./session.js";

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
const isForAField = (event) => {
  const { target } = event;
  if (document.querySelector("dialog[open]")) return true;
  // The State field takes a number, and leaves commands and what is pasted to the board.
  if (target === element("state"))
    return event instanceof KeyboardEvent && (event.key === "a" || !(event.ctrlKey || event.metaKey));
  return target instanceof HTMLInputElement && target.type !== "range";
};

/**
 * @param {KeyboardEvent} event
 * @param {number} dx
 * @param {number} dy
 */
function pressArrow(event, dx, dy) {
  const shareOfScreen = 1 / 12;
  canvas.focus(); // Enter is now for the cursor, and not for the last button
  shown.atCursor = shown.tool !== "pan";
  if (shown.tool === "pan") return glide(1, -dx * shown.width * shareOfScreen, -dy * shown.height * shareOfScreen);
  if (shown.tool !== "select" || event.shiftKey || !shown.status?.selection) {
    if (event.shiftKey) shown.tool = "select";
    return void perform({ op: "cursor", dx, dy, on: event.shiftKey });
  }
  const dot = 1n << BigInt(shown.picture?.shift ?? 0);
  void perform({ op: "move", from: ["0", "0"], to: [String(dot * BigInt(dx)), String(dot * BigInt(dy))], on: event.repeat });
}

/**
 * Returns what a key does, if it is the page's.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function meaning(event) {
  // On some keyboards a bracket takes AltGr, which comes as Ctrl and Alt.
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  // Only Shift makes a capital, whatever Caps Lock says.
  const typed = /^[a-z]$/i.test(event.key) ? event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  const key = command ? `Ctrl+${typed}` : typed;
  const arrow = arrows[key];
  const onControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLInputElement;
  if (event.altKey && /^(\w|Arrow\w+)$/.test(key)) return undefined;
  if (key === "Ctrl+v" || (key === "Ctrl+c" && !getSelection()?.isCollapsed)) return undefined;
  if ((onControl && (key === " " || key === "Enter")) || (arrow && event.target instanceof HTMLInputElement)) return undefined;
  if (arrow) return () => pressArrow(event, ...arrow);
  if (key === "Enter" && (shown.tool === "draw" || shown.tool === "erase")) {
    return () => void (canDraw() && perform({ op: "toggle", number: penState() }));
  }
  if (key === "Escape") {
    return () => {
      // To drop pasted cells is not to refuse their rule.
      if (shown.status?.selection) toast("");
      else dismiss();
      void now({ op: shown.status?.work ? "stop" : "select-nothing" });
    };
  }
  return Object.values(actions).find((action) => action.keys.includes(key))?.run;
}

addEventListener("keydown", (event) => {
  const run = isForAField(event) ? undefined : meaning(event);
  if (!run) return;
  event.preventDefault();
  shown.byKeys = true;
  run();
  redraw();
});

addEventListener("paste", (event) => {
  if (isForAField(event) || !event.clipboardData) return;
  event.preventDefault();
  if (event.clipboardData.files.length > 0) void openFiles(event.clipboardData.files, perform);
  else void paste(event.clipboardData.getData("text/plain"));
});

/** @param {string} key */
export const spelling = (key) =>
  key === " " ? "Space" : key.replace(/\b[A-Z]$/, "Shift+$&").replace(/\b[a-z]$/, (c) => c.toUpperCase());

const others = [
  { label: "Pan, or move the cursor or the selection", keys: ["Arrows"] },
  { label: "Select from the cursor", keys: ["Shift+Arrows"] },
  { label: "Draw at the cursor", keys: ["Enter"] },
  { label: "Stop, or select nothing", keys: ["Escape"] },
];
for (const { label, keys } of [...others, ...Object.values(actions)]) {
  if (keys.length > 0) element("keys").append(make("div", make("dt", label), make("dd", make("kbd", spelling(keys[0])))));
}
