// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text, and leaves the layout alone if that is no change.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {{ image: string }} entry */
export function thumbnail(entry) {
  if (!entry.image) return make("span");
  return Object.assign(make("img"), { alt: "", src: `data:image/svg+xml,${encodeURIComponent(entry.image)}` });
}

// The message bar shows the latest message, or else the session's remark for as long as that stands.
let message = { text: "", isError: false };
/** @type {Remark} */
let remark = { number: 0, text: "", offer: "" };
let dismissed = 0;
let fading = 0;

function showMessageBar() {
  const standing = remark.number === dismissed ? "" : remark.text;
  const text = message.text || standing;
  element("toast").hidden = !text;
  element("toast-text").classList.toggle("error", message.isError);
  write("toast-text", text);
  element("offer").hidden = !remark.offer || !text || text !== standing;
  write("offer", remark.offer);
}

/**
 * Shows a message. An error stays until it is dismissed or another comes.
 * @param {string} text
 * @param {boolean} [isError]
 */
export function toast(text, isError = false) {
  const millisecondsPerLetter = 60;
  message = { text, isError };
  showMessageBar();
  clearTimeout(fading);
  if (text && !isError) fading = setTimeout(() => toast(""), 3000 + millisecondsPerLetter * text.length);
}

/** @param {Remark} latest */
export function showRemark(latest) {
  if (latest.number === remark.number) return;
  const wasShown = message.text === remark.text;
  remark = latest;
  if (wasShown) toast("");
  else showMessageBar();
}

/** Takes away what the message bar shows. */
export function dismiss() {
  if (!message.text || message.text === remark.text) dismissed = remark.number;
  toast("");
}

element("dismiss").addEventListener("click", dismiss);
