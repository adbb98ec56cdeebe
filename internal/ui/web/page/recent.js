// The list of recent work. The command keeps it in files, and a static site in the browser. Only the user deletes from it.

import { result, table } from "./database.js";
import { inWorker, send } from "./engine.js";
import { now, request } from "./session.js";

/** @typedef {Piece & { session: Uint8Array<ArrayBuffer> }} Stored */

// The session must hear of what is deleted elsewhere, or it would say that the work is kept. With no id, all of it has gone.
const pieces = table("life-work", "pieces", "id", () => void now({ op: "delete-recent" }));
const deletions = new BroadcastChannel("life-deleted-work");
deletions.addEventListener("message", (event) => void now({ op: "delete-recent", text: event.data }));

/**
 * Stores a piece, unless a later version is there. A name that the user chose stays.
 * @param {Stored} piece
 */
export const addPiece = (piece) =>
  pieces(async (all) => {
    /** @type {Stored | undefined} */
    const earlier = await result(all.get(piece.id));
    if (earlier && earlier.time > piece.time) return;
    all.put(earlier?.renamed ? { ...piece, name: earlier.name, renamed: true } : piece);
  });

/**
 * What the engine has handed over, until it is stored.
 * @type {Map<string, Stored>}
 */
export const waiting = new Map();

/** Takes from the engine all that was edited since the last call. */
export async function takePieces() {
  for (;;) {
    const { pieces: [piece] = [], body, error } = await send({ op: "unkept" });
    if (error) throw new Error(error);
    if (!piece.id) break;
    waiting.set(piece.id, { ...piece, session: body });
  }
}

let askedToPersist = false;

/** Stores all that was edited. */
export async function keepPieces() {
  await takePieces();
  for (const [id, piece] of waiting) {
    await addPiece(piece);
    if (waiting.get(id) === piece) waiting.delete(id);
    // A browser that is short of room drops storage that is not persistent. Some ask the user, so the page waits for work to keep.
    if (!askedToPersist) void navigator.storage?.persist().catch(() => {});
    askedToPersist = true;
  }
}

/**
 * @typedef {object} Shelf
 * @property {() => Promise<Piece[]>} list
 * @property {(id: string) => Promise<Reply>} open
 * @property {(id: string, name: string) => Promise<unknown>} rename
 * @property {(id: string) => Promise<unknown>} remove
 */

/** @param {Reply} reply */
function checked(reply) {
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** @type {Shelf} */
const inBrowser = {
  async list() {
    await keepPieces().catch(() => {}); // storage.js says so, and the list is the way to make room
    return (await pieces((all) => result(all.index("time").getAll()))).reverse();
  },
  async open(id) {
    /** @type {Stored | undefined} */
    const piece = await pieces((all) => result(all.get(id)));
    if (!piece) return { error: "That work has been deleted.", body: new Uint8Array() };
    return request({ op: "open-recent", name: piece.renamed ? piece.name : "" }, piece.session);
  },
  rename: (id, name) =>
    pieces(async (all) => {
      const piece = await result(all.get(id));
      if (piece) all.put({ ...piece, name, renamed: true });
    }),
  async remove(id) {
    checked(await request({ op: "delete-recent", text: id })); // else the session would hand it over again
    waiting.delete(id);
    await pieces((all) => all.delete(id));
    deletions.postMessage(id);
  },
};

/** @type {Shelf} */
const inFiles = {
  list: async () => checked(await send({ op: "recent" })).pieces ?? [],
  open: (id) => request({ op: "open-recent", text: id }),
  rename: (id, name) => send({ op: "rename-recent", text: id, name }).then(checked),
  remove: (id) => request({ op: "delete-recent", text: id }).then(checked),
};

export const shelf = inWorker ? inBrowser : inFiles;
