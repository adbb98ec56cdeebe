// The panel with the population graph, the analyses and the pattern's comments.

import "./graph.js";
import { element, make, thumbnail, write } from "./dom.js";
import { send } from "./engine.js";
import { short } from "./numbers.js";
import { refresh, request, shown, watch } from "./session.js";

/** @param {boolean} open */
export function showStudy(open) {
  element("study").hidden = !open;
  shown.withGraph = open;
  refresh();
}

/** The edit of the board that the findings are true of. */
let studied = Infinity;

/** @param {"identify" | "census"} op */
export async function analyze(op) {
  showStudy(true);

  studied = Infinity;
  showFindings("Working…");
  const reply = await request({ op, light: shown.light });
  const { status } = reply;
  studied = status?.edits ?? Infinity;
  const subject = `${status?.selection ? "The selection" : "The pattern"}, from generation ${short(status?.generation ?? "0")}`;
  const outcome =
    op === "census" ? `${subject}, settles into${reply.patterns || reply.facts ? ":" : " nothing."}` : `${subject}:`;
  showFindings(reply.error ?? (reply.stopped ? "Stopped." : outcome), reply);
  element("subject").parentElement?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} heading
 * @param {Reply} [reply]
 */
function showFindings(heading, reply) {
  write("finding", heading);
  element("finding").className = reply?.error ? "error" : "quiet";
  element("facts").replaceChildren(...(reply?.facts ?? []).flatMap((fact) => [make("dt", fact.label), make("dd", fact.value)]));
  const row = (/** @type {Entry} */ entry) =>
    Object.assign(make("li", thumbnail(entry), make("span", entry.name || entry.id), make("b", entry.note)), { title: entry.id });
  element("objects").replaceChildren(...(reply?.patterns ?? []).map(row));
}

async function showAbout() {
  const mostLetters = 20_000;
  const { about } = await send({ op: "about" });
  const text = [about?.author ?? "", ...(about?.comments ?? [])].join("\n").trim();
  element("about").hidden = !text;
  write("comments", text.length > mostLetters ? `${text.slice(0, mostLetters)}…` : text);
}

let described = -1;

watch((status) => {
  if (status.edits > studied) {
    studied = Infinity;
    showFindings("");
  }
  write("subject", status.selection ? "Selection" : "Pattern");
  if (status.opened !== described) {
    described = status.opened;
    void showAbout();
  }
});
