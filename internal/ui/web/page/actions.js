// All that a button or a key can do, in the order of the list of keys.

import { copy, cut, paste } from "./clipboard.js";
import { show, showOpen, showRule, showSave, showShare } from "./dialogs.js";
import { input, toast } from "./dom.js";
import { glide, penState } from "./pointer.js";
import { now, perform, redraw, shown } from "./session.js";
import { analyze, showStudy } from "./study.js";
import { toggleTheme } from "./theme.js";

/** @param {Command | string} command */
const performing = (command) => () => void perform(typeof command === "string" ? { op: command } : command);

/** @param {Tool} tool */
const using = (tool) => () => {
  shown.tool = tool;
  if (tool !== "select") void now({ op: "select-nothing" });
  if (shown.byKeys) void now({ op: "cursor" });
  redraw();
};

/** @param {number} change */
const changingSpeed = (change) => () => {
  if (!shown.status) return;
  shown.status.speed += change; // the next key may come before the next frame
  void now({ op: "speed", number: shown.status.speed });
};

function playOrPause() {
  const { status } = shown;
  if (!status) return;
  toast("");
  void now(status.work ? { op: "stop" } : { op: "play", on: !status.playing });
}

async function selectAll() {
  shown.tool = "select";
  await now({ op: "select-all" });
}

async function fill() {
  shown.tool = "select";
  await perform({ op: "fill", number: penState() });
}

// The numbers of sparse.Orientation.
const [rotate90, flipX, flipY] = [1, 4, 5];

/** @type {Record<string, Action>} */
export const actions = {
  play: { label: "Play or pause", keys: [" "], run: playOrPause },
  step: { label: "Step", keys: ["n"], run: performing("step") },
  back: { label: "Step back", keys: ["b"], run: performing("back") },
  reset: { label: "Reset to the start", keys: ["r"], run: performing("reset") },
  faster: { label: "Faster", keys: ["]"], run: changingSpeed(1) },
  slower: { label: "Slower", keys: ["["], run: changingSpeed(-1) },
  doubling: { label: "×2: double each step", keys: ["}"], run: () => void now({ op: "doubling", on: !shown.status?.doubling }) },
  "go-to": { label: "Go to a generation", keys: ["g"], run: () => input("goal").select() },
  stop: { label: "Stop", keys: [], run: () => void now({ op: "stop" }) },

  "zoom-in": { label: "Zoom in", keys: ["+", "="], run: () => glide(2, 0, 0) },
  "zoom-out": { label: "Zoom out", keys: ["-", "_"], run: () => glide(0.5, 0, 0) },
  fit: { label: "Fit the pattern", keys: ["f"], run: () => void now({ op: "fit" }) },
  "fit-core": { label: "Fit the core, without escaping ships", keys: ["F"], run: performing("fit-core") },
  follow: { label: "Follow a ship", keys: ["t"], run: () => void perform({ op: "follow", on: !shown.status?.following }) },

  pan: { label: "Pan", keys: ["p"], run: using("pan") },
  draw: { label: "Draw", keys: ["d"], run: using("draw") },
  erase: { label: "Erase", keys: ["e"], run: using("erase") },
  select: { label: "Select and move", keys: ["s"], run: using("select") },
  undo: { label: "Undo", keys: ["Ctrl+z"], run: performing("undo") },
  redo: { label: "Redo", keys: ["Ctrl+y", "Ctrl+Z"], run: performing("redo") },
  "select-all": { label: "Select all", keys: ["Ctrl+a"], run: selectAll },
  copy: { label: "Copy", keys: ["Ctrl+c"], run: copy },
  cut: { label: "Cut", keys: ["Ctrl+x"], run: cut },
  paste: { label: "Paste", keys: ["Ctrl+v"], run: () => void paste() },
  delete: { label: "Delete", keys: ["Delete", "Backspace"], run: performing("delete") },
  rotate: { label: "Rotate clockwise", keys: [">"], run: performing({ op: "turn", number: rotate90 }) },
  "flip-x": { label: "Flip left to right", keys: ["x"], run: performing({ op: "turn", number: flipX }) },
  "flip-y": { label: "Flip top to bottom", keys: ["y"], run: performing({ op: "turn", number: flipY }) },
  fill: { label: "Fill at random", keys: ["*"], run: fill },

  clear: { label: "New empty board", keys: ["N"], run: () => void perform({ op: "clear" }).then(using("draw")) },
  open: { label: "Open", keys: ["o"], run: showOpen },
  save: { label: "Save", keys: ["Ctrl+s"], run: showSave },
  share: { label: "Share as a link", keys: ["l"], run: showShare },
  rule: { label: "Change the rule", keys: ["R"], run: showRule },
  study: { label: "Study: graph and analysis", keys: ["a"], run: () => showStudy(!shown.withGraph) },
  identify: { label: "Identify", keys: ["i"], run: () => void analyze("identify") },
  census: { label: "Census", keys: ["c"], run: () => void analyze("census") },
  theme: { label: "Light or dark", keys: ["T"], run: toggleTheme },
  help: { label: "List the keys", keys: ["?"], run: () => show("help") },
};
