// The page's picture of the session, and the loop that keeps it fresh.
//
// Commands go one at a time, in order. Frames go beside them, so that the board can be watched and moved
// during a long one. Until a frame comes, the last is drawn as the user has moved it since.

import { element, find, showRemark, toast } from "./dom.js";
import { send } from "./engine.js";

export const canvas = find("board", HTMLCanvasElement);

export const shown = {
  /** @type {Status | undefined} */
  status: undefined,
  /** @type {Picture | undefined} */
  picture: undefined,
  dots: new Uint8Array(),
  width: 1,
  height: 1,
  light: false,
  withGraph: false,
  /** @type {Tool} */
  tool: "pan",
  /** Whether keys, and not the pointer, were used last. */
  byKeys: false,
  /** Whether the arrows have moved the cursor since the pointer last moved. */
  atCursor: false,
  /** @type {DOMPoint | undefined} */
  pointer: undefined,
  /** @type {{ name?: string, body: BlobPart } | undefined} a pattern that opens once its rule file does */
  awaitingRule: undefined,
};

/** @type {((status: Status) => void)[]} */
const watchers = [];

/**
 * Calls a function in each animation frame in which anything has changed.
 * @param {(status: Status) => void} watcher
 */
export const watch = (watcher) => watchers.push(watcher);

/** @type {((command: Command) => void)[]} */
const listeners = [];

/**
 * Calls a function as soon as each command is answered, which is sooner than a watcher learns of it.
 * @param {(command: Command) => void} listener
 */
export const onAnswer = (listener) => listeners.push(listener);

// The user's moves that the picture lacks, about the middle of the screen.
let unsent = new DOMMatrix();
let sent = new DOMMatrix();

/** Returns how the user has moved the picture since it was taken. */
export const moves = () => unsent.multiply(sent);

/**
 * Magnifies the picture about a point of the canvas, and then moves it.
 * @param {number} magnify
 * @param {number} dx
 * @param {number} dy
 * @param {DOMPoint} [about]
 */
export function look(magnify, dx, dy, about = new DOMPoint(shown.width / 2, shown.height / 2)) {
  const [least, present, most] = shown.status?.zoom ?? [0, 0, 0];
  const zoom = present - Math.log2(moves().a);
  const allowed = Math.min(Math.max(magnify, 2 ** (zoom - most)), 2 ** (zoom - least));
  const [x, y] = [about.x - shown.width / 2, about.y - shown.height / 2];
  unsent = new DOMMatrix([allowed, 0, 0, allowed, x * (1 - allowed) + dx, y * (1 - allowed) + dy]).multiply(unsent);
  refresh();
}

let stale = true;
let measured = false;
let changed = false;
let scheduled = false;
let asking = false;
let overdue = false; // another frame was wanted while one was on its way
let askedAt = 0;
let commands = 0;
let answering = true;

/** Draws again what is known already. */
export function redraw() {
  changed = true;
  schedule();
}

/** Asks for a frame. */
export function refresh() {
  stale = true;
  redraw();
}

function schedule() {
  if (!scheduled) requestAnimationFrame(animate);
  scheduled = true;
}

/** @param {number} now */
function animate(now) {
  const millisecondsBetweenLooksAtAJob = 100;
  const { status } = shown;
  const playing = answering && status?.playing && !status.work;
  const busy = answering && (commands > 0 || status?.work);
  scheduled = false;
  if (measured && (stale || playing || (busy && now - askedAt > millisecondsBetweenLooksAtAJob))) {
    [askedAt, overdue] = [now, asking];
    if (!asking) void askForFrame();
  }
  if (changed && status) {
    changed = false;
    for (const watcher of watchers) watcher(status);
  }
  if (playing || busy) schedule();
}

async function askForFrame() {
  [asking, stale, sent, unsent] = [true, false, unsent, new DOMMatrix()];
  const { width, height, light, withGraph: graph, status } = shown;
  const look = sent.isIdentity ? undefined : /** @type {Command["look"]} */ ([sent.a, sent.e, sent.f]);
  const reply = await send({ op: "frame", width, height, light, graph, look, seen: status?.revision });
  [asking, answering, sent] = [false, Boolean(reply.status), new DOMMatrix()];
  shown.status = reply.status ?? status;
  if (reply.picture) [shown.picture, shown.dots] = [reply.picture, reply.body];
  if (status && reply.status && reply.status.noticeNumber !== status.noticeNumber) toast(reply.status.notice);
  if (reply.status) showRemark(reply.status.remark);
  if (reply.error) toast(reply.error, true);
  if (urgent > 0) stopLongRun();
  redraw();
  if (overdue && answering) {
    overdue = false;
    void askForFrame();
  }
}

/** @type {Promise<Reply | undefined>} */
let last = Promise.resolve(undefined);
let stops = 0;
let urgent = 0; // the commands in line that should not have to wait for a long one

/** These change nothing that a long command rests on, or are meant to follow it. */
const patient = ["step", "status", "play", "speed", "doubling", "fit"];

/** These pile up behind a slow one while a key is held or a button pressed again, and Stop means them too. */
const stoppable = ["step", "back", "go-to", "identify", "census"];

/**
 * Sends a command in its turn, cuts short any run or study that is in its way, and leaves any error to the caller. A function is asked for the command only then.
 * @param {Command | (() => Command)} command
 * @param {BlobPart} [body]
 * @returns {Promise<Reply>}
 */
export function request(command, body) {
  const stopsBefore = stops;
  const isUrgent = typeof command === "function" || !patient.includes(command.op);
  if (isUrgent) {
    stopLongRun();
    urgent++;
  }
  commands++;
  schedule();
  const reply = last.then(async () => {
    const next = typeof command === "function" ? command() : command;
    if (isUrgent) urgent--;
    const dropped = stops !== stopsBefore && stoppable.includes(next.op);
    const answer = dropped ? { stopped: true, body: new Uint8Array() } : await send(next, body);
    if (answer.error && answer.missingRule) askForRule(answer, next, body);
    else if (next.op === "open" && !/\.rule$/i.test(next.text ?? "")) shown.awaitingRule = undefined;
    for (const listener of listeners) listener(next);
    commands--;
    refresh();
    return answer;
  });
  last = reply;
  return reply;
}

/**
 * @param {Reply} reply
 * @param {Command} command
 * @param {BlobPart} [body]
 */
function askForRule(reply, command, body) {
  const opens = command.op === "open" && body !== undefined;
  if (opens) shown.awaitingRule = { name: command.text, body };
  const then = opens ? "and the pattern will open" : "and try again";
  reply.error = `The rule ${reply.missingRule} is not built in. Open or drop the file ${reply.missingRule}.rule, ${then}.`;
}

/**
 * Is request for what the user has just asked for: it shows any error.
 * @param {Command | (() => Command)} command
 * @param {BlobPart} [body]
 */
export async function perform(command, body) {
  toast("");
  const reply = await request(command, body);
  if (reply.error) toast(reply.error, true);
  return reply;
}

function stopLongRun() {
  if (shown.status?.work) void send({ op: "give-way", number: shown.status.job });
}

/**
 * Sends a command that waits for no job. It keeps its turn among commands that are quick.
 * @param {Command} command
 */
export async function now(command) {
  const patience = 200;
  if (command.op === "stop") stops++;
  const inTurn = () => Promise.race([last.then(() => true), new Promise((resolve) => setTimeout(resolve, patience))]);
  if ((commands === 0 && !shown.status?.work) || (command.op !== "stop" && !shown.status?.work && (await inTurn())))
    return request(command);
  const reply = await send(command);
  refresh();
  return reply;
}

new ResizeObserver(([{ contentRect }]) => {
  shown.width = Math.max(Math.round(contentRect.width), 1);
  shown.height = Math.max(Math.round(contentRect.height), 1);
  measured = true;
  refresh();
}).observe(canvas);

element("offer").addEventListener("click", () => {
  canvas.focus();
  void perform({ op: "accept", number: shown.status?.remark.number });
});

// Another tab may have changed the session.
addEventListener("focus", refresh);
