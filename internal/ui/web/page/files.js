// Patterns that come and go as files and links.

import { inWorker } from "./engine.js";
import { perform, request, shown } from "./session.js";

/**
 * Opens files in turn, those of rules first, and then a pattern that was waiting for those.
 * It returns the reply to the last or to the first that fails.
 * @param {File[] | FileList} files
 * @param {typeof request} ask
 */
export async function openFiles(files, ask) {
  const isRule = (/** @type {File} */ file) => Number(/\.rule$/i.test(file.name));
  /** @type {Reply | undefined} */
  let reply;
  for (const file of [...files].sort((a, b) => isRule(b) - isRule(a))) {
    reply = await ask({ op: "open", text: file.name }, file);
    if (reply.error) return reply;
  }
  const pattern = shown.awaitingRule;
  const onlyRules = [...files].every(isRule);
  return onlyRules && pattern ? ask({ op: "open", text: pattern.name }, pattern.body) : reply;
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A link holds RLE after the "#", which a browser sends to no host. The engine reads it, in named/link.go.
const linkMark = "#rle=";

/** Some mail and chat programs cut a link that is longer. */
export const longestLink = 8000;

/** @param {string} rle */
export function linkTo(rle) {
  // A link that is whole ends in "!", even after a rule. What programs take for the end of a link is escaped too.
  const escaped = encodeURIComponent(rle.trimEnd().endsWith("!") ? rle : `${rle}#!`).replace(
    /[!'()*]/g,
    (c) => `%${c.charCodeAt(0).toString(16)}`,
  );
  // The path of the command's page is its owner's secret. The server's entry page finds it again.
  return new URL(linkMark + escaped.replaceAll("%24", "$"), inWorker ? location.href : location.origin).href;
}

/**
 * Says what makes a pattern's link too long: its cells, the rule file that follows them, or both.
 * @param {string} rle
 */
export function whyTooLong(rle) {
  const isTooLong = (/** @type {string} */ text) => linkTo(text).length > longestLink;
  const rule = /^@RULE\s+(\S+)/m.exec(rle);
  if (rule && !isTooLong(rle.slice(0, rule.index)))
    return `The rule file ${rule[1]}.rule makes the link too long. Save the pattern as a file, which carries its rule.`;
  if (rule && isTooLong(rle.slice(rule.index)))
    return `The pattern and the rule file ${rule[1]}.rule are each too large for a link. Save the pattern as a file, which carries its rule.`;
  return "The pattern is too large for a link. Save it as a file, or select a part.";
}

/** Opens the pattern in the page's address, and says what came of that, if there was one. */
export async function openLink() {
  const { hash } = location;
  if (!hash.startsWith(linkMark)) return undefined;
  // Else a reload would open it again, over the user's work.
  history.replaceState(null, "", location.pathname + location.search);
  return (await perform({ op: "open", text: "the link" }, hash)).error ? "refused" : "opened";
}

addEventListener("hashchange", () => void openLink());
// With the page's text selected, a stroke on the board would drag that text, and drop it as a pattern.
addEventListener("dragstart", (event) => event.target instanceof HTMLInputElement || event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const { dataTransfer: dropped, target } = event;
  if (!dropped || (target instanceof HTMLTextAreaElement && dropped.files.length === 0)) return;
  event.preventDefault();
  document.querySelector("dialog[open]")?.closest("dialog")?.close();
  if (dropped.files.length > 0) void openFiles(dropped.files, perform);
  else void perform({ op: "open", text: "the dropped text" }, dropped.getData("text/plain"));
});
