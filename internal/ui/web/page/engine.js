// The way to the session: the command's server, or a worker that runs it as WebAssembly.
// A request and its reply are each a line of JSON and then any bytes.

export const inWorker = document.documentElement.dataset.engine === "worker";

// A share link has no token, so the server's entry page looks for it here.
try {
  if (!inWorker) localStorage.setItem("life-token", location.pathname.split("/")[1]);
} catch {
  // In a browser that stores nothing, the entry page says how else to open a link.
}

/** @param {Uint8Array<ArrayBuffer> | Blob} message */
async function askServer(message) {
  const response = await fetch("session", { method: "POST", body: message }).catch(() => {
    throw new Error('The engine does not answer. Is "life view --web" still running?');
  });
  if (response.status === 403) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

function startWorker() {
  const worker = new Worker("worker.js");
  /** @type {Map<number, { resolve: (reply: Uint8Array<ArrayBuffer>) => void, reject: (error: Error) => void }>} */
  const waiting = new Map();
  /** @type {Error | undefined} */
  let failure;
  let count = 0;
  worker.addEventListener("message", (/** @type {MessageEvent<[number, Uint8Array<ArrayBuffer>]>} */ { data: [id, reply] }) => {
    waiting.get(id)?.resolve(reply);
    waiting.delete(id);
  });
  worker.addEventListener("error", (event) => {
    failure = new Error(`The engine has stopped, and a reload starts it again. ${event.message ?? ""}`);
    for (const { reject } of waiting.values()) reject(failure);
  });
  /**
   * @param {Uint8Array<ArrayBuffer> | Blob} message
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  return async (message) => {
    const bytes = message instanceof Blob ? new Uint8Array(await message.arrayBuffer()) : message;
    return new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.set(++count, { resolve, reject });
      worker.postMessage([count, bytes], [bytes.buffer]);
    });
  };
}

const transport = inWorker ? startWorker() : askServer;

/** The most bytes that the session takes in a file. */
export const limits = { input: Infinity };

/**
 * Sends a request. It never fails: a reply may hold an error.
 * @param {Command} command
 * @param {BlobPart} [body]
 * @returns {Promise<Reply>}
 */
export async function send(command, body) {
  try {
    const file = body === undefined ? undefined : new Blob([body]);
    // A browser hides the reply to an upload that is refused before its end, so the session is asked for that alone.
    if (file && file.size > limits.input) return send({ op: "too-large" });
    const line = `${JSON.stringify(command)}\n`;
    const bytes = await transport(file ? new Blob([line, file]) : new TextEncoder().encode(line));
    const end = bytes.indexOf("\n".charCodeAt(0));
    return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), body: bytes.subarray(end + 1) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error), body: new Uint8Array() };
  }
}
