// The list of recent work, as the Open dialog shows it.

import { element, find, make, thumbnail, write } from "./dom.js";
import { shelf } from "./recent.js";
import { shown } from "./session.js";

/**
 * What the list needs of its dialog.
 * @typedef {{ choose: (open: () => Promise<Reply>) => void, complain: (message: string) => void }} Dialog
 */

/** @param {string} id */
const button = (id) => find(id, HTMLButtonElement);

/**
 * Returns a piece's picture in the page's theme. It was drawn in the theme of its time, which its background tells.
 * @param {Piece} piece
 */
function picture(piece) {
  const [light, dark] = ["#ffffff", "#10141c"];
  const image = thumbnail(piece);
  image.classList.toggle("inverse", piece.image.match(/<rect [^>]*fill="(#\w+)"/)?.[1] === (shown.light ? dark : light));
  return image;
}

/**
 * Fills the list.
 * @param {Dialog} dialog
 */
export async function showRecent(dialog) {
  const found = await shelf.list().catch((error) => {
    dialog.complain(`Your recent work cannot be listed. ${error.message}`);
    return [];
  });
  const boxes = found.map(({ name }) => Object.assign(make("input"), { type: "checkbox", ariaLabel: `Select ${name}` }));
  const cards = found.map((piece, i) => {
    const when = new Date(piece.time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
    const card = Object.assign(make("button", picture(piece), piece.name, make("time", when)), { type: "button" });
    card.addEventListener("click", () => dialog.choose(() => shelf.open(piece.id)));
    return make("li", card, boxes[i]);
  });
  const selected = () => found.filter((_, i) => boxes[i].checked);
  const showButtons = () => {
    const count = selected().length;
    write("tick-recent", count === found.length ? "Select none" : "Select all");
    button("rename-recent").ariaDisabled = String(count !== 1);
    button("delete-recent").ariaDisabled = String(count === 0);
  };
  /** @param {Promise<unknown>[]} changes */
  const showAfter = async (changes) => {
    dialog.complain("");
    for (const outcome of await Promise.allSettled(changes))
      if (outcome.status === "rejected") dialog.complain(outcome.reason.message);
    await showRecent(dialog);
  };

  element("recent").onchange = showButtons;
  button("tick-recent").onclick = () => {
    const checked = selected().length < found.length;
    for (const box of boxes) box.checked = checked;
    showButtons();
  };
  button("rename-recent").onclick = () => {
    const longestName = 200;
    const [piece, ...others] = selected();
    const name = piece && others.length === 0 && prompt("Name", piece.name)?.trim();
    if (name) void showAfter([shelf.rename(piece.id, name.slice(0, longestName))]);
  };
  button("delete-recent").onclick = () => {
    const pieces = selected();
    const what = pieces.length === 1 ? `"${pieces[0].name}"` : `these ${pieces.length} patterns`;
    if (pieces.length > 0 && confirm(`Delete ${what} for good?`)) void showAfter(pieces.map(({ id }) => shelf.remove(id)));
  };
  showButtons();
  element("recent").replaceChildren(...cards);
  element("recent-work").hidden = cards.length === 0;
}
