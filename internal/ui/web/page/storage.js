// Lets a tab of a static site come back as it was after a reload. What was edited also goes to the list of recent work.

import { result, table } from "./database.js";
import { element, toast } from "./dom.js";
import { send } from "./engine.js";
import { addPiece, keepPieces, takePieces, waiting } from "./recent.js";
import { onAnswer, request, shown, watch } from "./session.js";

/**
 * Listed says that its edits are in the list of recent work, so that it may be dropped.
 * @typedef {{ tab: string, time: number, session: Uint8Array<ArrayBuffer>, listed?: boolean }} Kept
 */

const tabs = table("life", "tabs", "tab");
const mostTabs = 20;

/** @param {Kept} kept */
const store = (kept) =>
  tabs(async (all) => {
    if ((await result(all.get(kept.tab)))?.time > kept.time) return;
    all.put(kept);
    for (const tab of (await result(all.index("time").getAllKeys())).slice(0, -mostTabs)) {
      if ((await result(all.get(tab))).listed) all.delete(tab);
    }
  });

// A page that is leaving cannot wait for IndexedDB. What it has not stored goes to localStorage, for the next page to store.
const leftMark = "life-unstored ";

/**
 * @param {string} tab
 * @param {Kept | undefined} kept
 */
function leaveBehind(tab, kept) {
  if (!kept && waiting.size === 0) return;
  const asText = (/** @type {string} */ key, /** @type {Uint8Array} */ value) =>
    key === "session" ? new TextDecoder().decode(value) : value;
  try {
    localStorage.setItem(leftMark + tab, JSON.stringify({ kept, pieces: [...waiting.values()] }, asText));
  } catch {
    // It is too large, and the browser has asked the user whether to leave.
  }
}

async function storeLeftBehind() {
  const asBytes = (/** @type {string} */ key, /** @type {string} */ value) =>
    key === "session" ? new TextEncoder().encode(value) : value;
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(leftMark))) {
    const { kept, pieces } = JSON.parse(text, asBytes);
    for (const piece of pieces) await addPiece(piece);
    if (kept) await store(kept);
    localStorage.removeItem(key);
  }
}

/** Adds the tabs that are not in the list of recent work to it. */
async function listTabs() {
  /** @type {Kept[]} */
  const all = await tabs((all) => result(all.getAll()));
  for (const kept of all.filter(({ listed }) => !listed)) {
    const { pieces: [piece] = [] } = await send({ op: "describe" }, kept.session);
    await addPiece({ ...piece, id: `${kept.tab} ${kept.time}`, time: kept.time, session: kept.session });
    await tabs((all) => all.put({ ...kept, listed: true }));
  }
}

/** @param {unknown} error */
function complain(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full ? "Its storage is full: delete some recent work, under Open." : error;
  toast(`This browser cannot keep your work, so save it before you leave. ${cause}`, true);
}

/** Restores this tab's work, or else the latest, and keeps it from then on. It reports whether there was any. */
export async function restore() {
  let tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    await storeLeftBehind().catch(complain);
    await listTabs().catch(complain);
    const own = sessionStorage.getItem("life-tab");
    // A duplicate of a tab has its name too, but only a page that has left may be resumed.
    const resumed = own !== null && sessionStorage.getItem("life-left") === own;
    sessionStorage.removeItem("life-left");
    /** @type {Kept | undefined} */
    const kept = await tabs(
      async (all) => (await result(all.get(own ?? ""))) ?? (await result(all.index("time").openCursor(null, "prev")))?.value,
    );
    const reply = kept && (await request({ op: "restore", on: resumed && kept.tab === own }, kept.session));
    if (reply?.error) toast(reply.error, true);
    // What could not be read must not be overwritten.
    if (resumed && !reply?.error) tab = own;
    sessionStorage.setItem("life-tab", tab);
    // Both are written, since the site's data may have been cleared meanwhile.
    addEventListener("pagehide", () => Object.assign(sessionStorage, { "life-tab": tab, "life-left": tab }));
    addEventListener("pageshow", () => sessionStorage.removeItem("life-left"));
    return Boolean(kept);
  } catch (error) {
    complain(error);
    return false;
  } finally {
    keep(tab); // the storage may work later, and until then each edit says that it is not kept
  }
}

/**
 * Shows a sign while the engine is busy with a save for long enough to notice.
 * @param {Promise<void>} saving
 */
async function withSign(saving) {
  const noticeable = 200;
  const timer = setTimeout(() => element("saving").removeAttribute("hidden"), noticeable);
  await saving.finally(() => {
    clearTimeout(timer);
    element("saving").hidden = true;
  });
}

/** @param {string} tab */
function keep(tab) {
  // In milliseconds. Generations can be run again, and the camera moved again, so neither is urgent.
  const [afterALook, whileRunning] = [500, 5000];
  let [work, keptWork, failedWork, seen, timer, due, duration] = ["", "", "", 0, 0, Infinity, 0];
  /** @type {Kept | undefined} the session as the engine last gave it, until it is stored */
  let held;
  const hold = async () => {
    const reply = await send({ op: "keep" });
    if (reply.error) throw new Error(reply.error);
    held = { tab, time: Date.now(), session: reply.body, listed: true };
  };
  const save = async () => {
    const [saving, started] = [work, performance.now()];
    try {
      await withSign(hold().then(takePieces));
      await keepPieces();
      const storing = held;
      if (storing) await store(storing);
      if (held === storing) held = undefined;
      [keptWork, duration] = [saving, performance.now() - started];
    } catch (error) {
      if (saving !== failedWork) complain(error); // a move of the camera does not bring back a dismissed message
      failedWork = saving;
    }
  };
  // One at a time, or an earlier save that ended last would pass for the latest.
  let lastSave = Promise.resolve();
  const saveInTurn = () => {
    lastSave = lastSave.then(() => {
      due = Infinity;
      return save();
    });
  };
  /** @param {number} wait */
  const saveWithin = (wait) => {
    if (performance.now() + wait >= due) return;
    clearTimeout(timer);
    [due, timer] = [performance.now() + wait, setTimeout(saveInTurn, wait)];
  };
  watch((status) => {
    const running = status.playing || Boolean(status.work);
    const present = `${status.edits} ${running || status.generation}`;
    // To keep a large pattern takes the engine's time, which a stroke of the pen needs more.
    if (present !== work) saveWithin(running ? Math.min(20 * duration, whileRunning) : Math.min(2 * duration, afterALook));
    else if (status.revision !== seen) saveWithin(running ? Math.max(100 * duration, whileRunning) : afterALook);
    [work, seen] = [present, status.revision];
  });
  // The engine ends with the page, so a small pattern is taken from it after each command, for leaveBehind.
  // While a stroke goes on, its piece of recent work waits.
  onAnswer(({ op, on }) => {
    const mostCellsAtOnce = 10_000;
    if (op === "status" || Number(shown.status?.population) > mostCellsAtOnce) return;
    void Promise.all([hold(), on || takePieces()]).then(() => saveWithin(afterALook), complain);
  });
  addEventListener("pagehide", () => leaveBehind(tab, held));
  addEventListener("pageshow", ({ persisted }) => persisted && localStorage.removeItem(leftMark + tab));
  addEventListener("beforeunload", (event) => {
    if (work !== keptWork) event.preventDefault();
  });
}
