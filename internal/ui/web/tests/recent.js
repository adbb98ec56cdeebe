// Scenarios of the Open dialog, and of its list of recent work.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { command, Lab, scratch } from "./harness.js";
import { drawLine } from "./keeping.js";

/** Waits until the open dialog lists these names, in any order. */
const lists = (lab, ...names) =>
  lab.page.waitForFunction(
    (names) => `${[...document.querySelectorAll("#recent button")].map((card) => card.childNodes[1].data).sort()}` === `${names}`,
    names.sort(),
  );

async function deleteAll(lab) {
  await lab.page.locator("#recent li").first().waitFor();
  await lab.page.locator("#tick-recent").click();
  lab.page.once("dialog", (dialog) => dialog.accept());
  await lab.page.locator("#delete-recent").click();
  await lists(lab);
  await lab.press("Escape");
}

async function reload(lab) {
  await lab.page.reload();
  await lab.ready();
}

/** Runs the command with a state folder, uses its page, and then interrupts it as Ctrl+C does. */
async function withCommand(context, state, use) {
  const env = { ...process.env, XDG_STATE_HOME: state };
  const child = spawn(command, ["view", "--web"], { env, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  try {
    const [url] = await once(createInterface(child.stdout), "line");
    await use(await Lab.open(context, url));
  } finally {
    child.kill("SIGINT");
    await ended;
  }
}

export const recent = {
  async "recent work that was deleted is not back when the command stops"(_, context, host) {
    if (!host.restart) return;
    const state = mkdtempSync(join(scratch, "state-"));
    await withCommand(context, state, async (lab) => {
      await drawLine(lab, 3);
      await lab.press("o");
      await deleteAll(lab);
    });
    assert.deepEqual(readdirSync(join(state, "life", "recent")), []);
  },

  async "recent work is not promised when the state folder cannot be written"(_, context, host) {
    if (!host.restart) return;
    const state = join(mkdtempSync(join(scratch, "state-")), "a file");
    writeFileSync(state, "");
    await withCommand(context, state, async (lab) => {
      await drawLine(lab, 3);
      await lab.click("New empty board");
      assert.match(await lab.text("toast-text"), /cannot be kept/);
    });
  },

  async "recent work has a drawing that was deleted or cut, and no blank entry"(lab) {
    await lab.click("New empty board");
    await lab.setRule("B36/S23");
    await lab.setRule("B3/S23");
    await drawLine(lab, 3);
    await lab.press("Backspace");
    await drawLine(lab, 4);
    await lab.press("Control+a");
    await lab.click("Cut");
    await lab.page.waitForFunction(() => document.querySelector("#population").textContent === "0");
    await lab.kept();
    await reload(lab);
    await lab.press("o");
    await lists(lab, "blinker", "4 cells, 4×1");
  },

  async "recent work is renamed, follows the theme, and is deleted several at once"(lab) {
    await lab.page.evaluate(async () => {
      const [{ shown }, { toggleTheme }] = await Promise.all([import("./session.js"), import("./theme.js")]);
      if (!shown.light) toggleTheme();
    });
    await drawLine(lab, 4);
    await drawLine(lab, 3);
    await lab.press("o");
    await lab.page.getByLabel("Select blinker").check();
    assert.equal(await lab.page.locator("#recent img.inverse").count(), 0);
    lab.page.once("dialog", (dialog) => dialog.accept("<b>Mine</b>"));
    await lab.click("Rename");
    await lists(lab, "<b>Mine</b>", "4 cells, 4×1");
    await lab.press("Escape", "Shift+T", "o");
    await lab.page.waitForFunction(() => document.querySelectorAll("#recent img.inverse").length === 2);
    assert.match(
      await lab.page
        .locator("#recent img")
        .first()
        .evaluate((image) => getComputedStyle(image).filter),
      /invert/,
    );
    await lab.press("Escape");
    await lab.drag([0, 2]);
    await lab.press("o");
    await lab.page.getByRole("button", { name: "<b>Mine</b>" }).click();
    await lab.page.waitForFunction(() => document.querySelector("#name").textContent === "<b>Mine</b>");
    assert.equal(await lab.text("population"), "4");
    await lab.press("o");
    await deleteAll(lab);
  },

  async "recent work that was deleted stays deleted, and New says so"(lab) {
    await drawLine(lab, 3);
    await lab.press("o");
    await deleteAll(lab);
    await reload(lab);
    await lab.click("New empty board");
    assert.match(await lab.text("toast-text"), /is not in your recent work/);
    await drawLine(lab, 4);
    await lab.press("o");
    await lists(lab, "4 cells, 4×1");
  },

  async "recent work is not promised when another tab has deleted it"(lab, context, host) {
    if (host.restart) return; // the command's tabs share one session
    await drawLine(lab, 3);
    await lab.page.evaluate(() => {
      // A channel hears a message after those that were made before it, such as the page's own.
      window.channel = new BroadcastChannel("life-deleted-work");
      window.heard = new Promise((resolve) => window.channel.addEventListener("message", () => resolve()));
    });
    const other = await Lab.open(context, host.url);
    await other.press("o");
    await lists(other, "blinker");
    await deleteAll(other);
    await lab.page.bringToFront();
    await lab.page.evaluate(() => window.heard);
    await lab.click("New empty board");
    assert.match(await lab.text("toast-text"), /is not in your recent work/);
  },

  async "recent work is not promised when the browser refuses to store it"(lab, _, host) {
    if (host.restart) return; // the command keeps it in files
    await lab.page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("refused", "SecurityError");
      };
    });
    await reload(lab);
    await lab.click("New empty board");
    await lab.drag([0, 0], [2, 0]);
    await lab.click("New empty board");
    await lab.page.locator("#toast-text", { hasText: "cannot keep your work" }).waitFor();
  },

  async "recent work has an edit that IndexedDB had no time for"(lab, _, host) {
    if (host.restart) return; // the command's session outlives the page
    await drawLine(lab, 3);
    await lab.page.evaluate(() => {
      IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) }); // it never answers
    });
    await lab.drag([0, 2], [1, 2]);
    await lab.click("New empty board");
    await lab.drag([0, 0], [3, 0]);
    await reload(lab);
    assert.equal(await lab.cells(), "0,0 4o!");
    await lab.press("o");
    await lists(lab, "5 cells, 3×3", "4 cells, 4×1");
  },

  async "recent work has an edit made just before a reload"(lab) {
    await drawLine(lab, 3);
    await lab.page.mouse.click(...(await lab.at(3, 0)));
    await lab.page.waitForFunction(() => document.querySelector("#population").textContent === "4");
    await reload(lab);
    assert.equal(await lab.cells(), "0,0 4o!");
  },

  async "recent work goes on after the site's data is cleared"(lab, context, host) {
    if (host.restart) return; // the command keeps it in files
    await lab.page.evaluate(() => {
      navigator.storage.persist = async () => Object.assign(window, { askedToPersist: true });
    });
    await drawLine(lab, 3);
    assert.ok(await lab.page.evaluate(() => window.askedToPersist));
    if (context.browser().browserType().name() === "chromium") {
      const devTools = await context.newCDPSession(lab.page);
      await devTools.send("Storage.clearDataForOrigin", { origin: new URL(host.url).origin, storageTypes: "all" });
    } else {
      await lab.page.evaluate(async () => {
        const { result } = await import("./database.js");
        for (const name of ["life", "life-work"]) await result(indexedDB.deleteDatabase(name));
      });
    }
    await lab.drag([3, 0]);
    await lab.kept();
    const later = await Lab.open(context, host.url);
    assert.equal(await later.cells(), "0,0 4o!");
    await later.press("o");
    await lists(later, "4 cells, 4×1");
  },

  async "recent work shows a sign while a save holds up the engine"(lab, _, host) {
    if (host.restart) return; // the command saves beside its other work
    await drawLine(lab, 3);
    await lab.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      const released = new Promise((release) => Object.assign(window, { release }));
      Worker.prototype.postMessage = async function (message, transfer) {
        if (new TextDecoder().decode(message[1]).includes('"keep"')) await released;
        post.call(this, message, transfer);
      };
    });
    await lab.drag([3, 0]);
    await lab.page.locator("#saving").waitFor();
    await lab.page.evaluate(() => window.release());
    await lab.page.locator("#saving").waitFor({ state: "hidden" });
  },

  async "filters the built-in patterns by words, and says when none matches"(lab) {
    await lab.press("o");
    await lab.page.locator("#gallery li").first().waitFor();
    const found = async (text) => {
      await lab.page.locator("#filter").fill(text);
      return (await lab.page.locator("#gallery li:visible").allTextContents()).join();
    };
    assert.match(await found("gosper gun"), /gosper.glider.gun/i);
    assert.match(await found("r pentomino"), /r-pentomino/i);
    assert.equal(await lab.text("no-match"), "");
    assert.equal(await found("no such thing zq"), "");
    assert.match(await lab.text("no-match"), /No built-in pattern matches/);
  },
};
