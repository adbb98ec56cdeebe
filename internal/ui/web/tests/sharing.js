// Share links, and what a browser lets the page do with the clipboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { asItIs, command, inFirefox, Lab } from "./harness.js";

const glider = "bo$2bo$3o!";

/** Serves a page with a field, as another program on this machine might, for as long as a visit takes. */
async function withNeighbor(context, visit) {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url, ...request.rawHeaders);
    response.writeHead(200, { "Content-Type": "text/html" }).end("<textarea></textarea>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await context.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await visit(page, heard);
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}

const says = (lab, message) => lab.page.locator("#toast-text").filter({ hasText: message }).waitFor();
const hasCells = (lab, count) =>
  lab.page.waitForFunction((count) => document.querySelector("#population").textContent === count, String(count));

/** Firefox refuses a read when its prompt is dismissed. No test can reach that prompt, so its answer is stood in for. */
async function refuseClipboard(lab, context) {
  if (!inFirefox) return context.clearPermissions().then(() => context.grantPermissions([]));
  await lab.page.evaluate(() => {
    navigator.clipboard.readText = () => Promise.reject(new DOMException("dismissed", "NotAllowedError"));
  });
}

export const sharing = {
  async "a link opens in a new tab, and gives no one the token"(lab, context, host) {
    await lab.load(glider);
    const link = await lab.link();
    await lab.press("Shift+N");
    await lab.page.close();
    const tab = await Lab.open(context, link);
    assert.equal(await tab.cells(), `0,0 ${glider}`);
    assert.deepEqual(tab.faults, []);
    if (!host.restart) return;

    const token = new URL(host.url).pathname.replaceAll("/", "");
    assert.ok(!link.includes(token));
    await withNeighbor(context, async (page, heard) => {
      heard.push(await page.evaluate(() => JSON.stringify([document.cookie, localStorage, sessionStorage])));
      assert.ok(!heard.join().includes(token));
    });
    await tab.press("Shift+N");
    const stranger = await (await context.browser().newContext(asItIs)).newPage();
    await stranger.goto(link);
    await stranger.getByText("paste it on the board").waitFor();
    assert.equal(stranger.url(), link);
    assert.ok(!(await stranger.content()).includes(token));
    await stranger.context().close();
    await tab.settled();
    assert.equal(await tab.text("population"), "0");
  },

  async "a link from another site waits for a click"(lab, context, host) {
    if (!host.restart) return;
    await lab.load(glider);
    const link = await lab.link();
    await lab.press("Shift+N");
    await withNeighbor(context, async (page) => {
      await page.evaluate((link) => location.assign(link), link);
      const button = page.getByRole("button", { name: "Open the link" });
      await button.waitFor();
      assert.equal(page.url(), link);
      await button.click();
      await hasCells({ page }, 5);
    });
  },

  async "a link opens when it is pasted or is FILE, and nothing is fetched"(lab, context) {
    const cells = `${"2o2b".repeat(900)}o!`;
    await lab.load(`x = 0, y = 0, rule = B36/S23\n${cells}`);
    const [whole, { hash }] = [await lab.cells(), new URL(await lab.link())];
    await withNeighbor(context, async (page, heard) => {
      const link = `${page.url()}elsewhere${hash}`;
      await lab.page.bringToFront();
      await lab.load(glider);
      await lab.paste(link.slice(0, -20));
      assert.match(await lab.text("toast-text"), /cut short/);
      assert.equal(await lab.cells(), `0,0 ${glider}`);
      await lab.paste(link);
      assert.deepEqual([await lab.cells(), await lab.text("rule")], [whole, "B36/S23"]);
      assert.equal(JSON.parse(execFileSync(command, ["run", link, "-g", "0", "--json"], { timeout: 60_000 })).population, 1801);
      assert.ok(!heard.includes("/elsewhere"));
    });
  },

  async "a link is too long, and says whether a rule file is why"(lab) {
    const rule = `@RULE Wordy\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n${"1,0,0,0,0,2\n".repeat(600)}`;
    await lab.drop({ "Wordy.rule": rule, "p.rle": "x = 1, y = 1, rule = Wordy\nA!" });
    await lab.click("Share as a link");
    await says(lab, "The rule file Wordy.rule makes the link too long");
    await lab.load(`${"2o2b".repeat(3000)}o!`);
    await lab.click("Share as a link");
    await says(lab, "The pattern is too large for a link");
  },

  async "the clipboard works by keys with no permission, and a refusal is told"(lab, context) {
    await refuseClipboard(lab, context);
    await lab.load(glider);
    await lab.press("Control+a", "Control+x");
    await hasCells(lab, 0);
    await lab.press("Control+v");
    await hasCells(lab, 5);

    await withNeighbor(context, async (page) => {
      await page.locator("textarea").fill("3o!");
      await page.keyboard.press("Control+a");
      await page.keyboard.press("Control+c");
    });
    await lab.page.bringToFront();
    await lab.page.evaluate(() => dispatchEvent(new Event("blur")));
    await lab.press("Shift+N", "Control+v");
    await hasCells(lab, 3);

    // The button cannot read what is there now, and must not pass off the earlier copy as that.
    await lab.press("Shift+N", "s");
    await lab.click("Paste");
    await says(lab, "Pasted the last copy made here");
    await hasCells(lab, 5);
  },
};
