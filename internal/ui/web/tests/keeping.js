// Scenarios in which work could be lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asItIs, Lab, root } from "./harness.js";

export const fading =
  "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@NAMES\n2 faded\n";

export async function drawLine(lab, length) {
  await lab.click("New empty board");
  await lab.drag([0, 0], [length - 1, 0]);
  await lab.kept();
}

/** Opens each piece of recent work, and returns their populations. */
async function recent(lab) {
  const populations = [];
  for (let i = 0; ; i++) {
    await lab.press("o");
    const cards = lab.page.locator("#recent button:has(img):has(time)");
    await cards.first().waitFor();
    const count = await cards.count();
    await cards.nth(i).click();
    await lab.settled();
    populations.push(Number(await lab.text("population")));
    if (i === count - 1) return populations.sort((a, b) => a - b);
  }
}

export const keeping = {
  async "keeps every drawing when the tab is closed or the command killed"(lab, context, host) {
    await drawLine(lab, 3);
    await drawLine(lab, 4);
    await lab.page.close();
    await host.restart?.();
    const later = await Lab.open(context, host.url);
    await drawLine(later, 5);
    assert.deepEqual(await recent(later), [3, 4, 5]);
    await later.press("o");
    later.page.once("dialog", (dialog) => dialog.accept());
    await later.page.getByLabel("Select blinker").check();
    await later.page.locator("#delete-recent").click();
    await later.page.waitForFunction(() => document.querySelector("#recent").children.length === 2);
  },

  async "keeps a drawing apart from its duplicate's"(lab, context, host) {
    if (host.restart) return; // the command's tabs show one session
    await drawLine(lab, 3);
    await context.addInitScript(
      (copy) => Object.assign(sessionStorage, copy),
      await lab.page.evaluate(() => ({ ...sessionStorage })),
    );
    const duplicate = await Lab.open(context, host.url);
    await duplicate.press("d");
    await duplicate.drag([0, 2], [3, 2]);
    await duplicate.kept();
    assert.deepEqual(await recent(duplicate), [3, 7]);
  },

  async "lists what a release stored"(lab, context, host) {
    if (host.restart) return; // the command stored nothing
    await lab.kept();
    await lab.page.evaluate(
      async (text) => {
        const tabs = (await import("./database.js")).table("life", "tabs", "tab");
        await tabs((all) =>
          [...Array(22).keys()].map((time) => all.put({ tab: `t${time}`, time, session: new TextEncoder().encode(text) })),
        );
      },
      readFileSync(join(root, "testdata/released/session-1.json"), "utf8"),
    );
    const later = await Lab.open(context, host.url);
    await later.press("o");
    await later.page.waitForFunction(() => document.querySelectorAll("#recent img").length === 22);
  },

  async "says where a drawing went when a link replaces it, and keeps the token out of links"(lab, context) {
    await lab.load("glider");
    const link = await lab.link();
    assert.doesNotMatch(await lab.page.locator("#link").inputValue(), /\/\w{26}\//);
    await drawLine(lab, 3);
    const other = await Lab.open(context, link);
    assert.match(await other.text("toast-text"), /recent work/);
    assert.deepEqual(await recent(other), [3]);
  },

  async "keeps marks, and carries a rule file in a link"(lab, context, host) {
    await drawLine(lab, 2);
    await lab.page.mouse.move(...(await lab.at(1, 2)));
    await lab.paste("x = 3, y = 1, rule = LifeHistory\nCDF!");
    assert.equal(await lab.cells(), "0,0 2A2$CDF!");
    await lab.drop({ "p.rle": "x = 1, y = 1, rule = Fading\nA!" });
    assert.match(await lab.text("toast-text"), /Open or drop the file Fading.rule/);
    await lab.drop({ "Fading.rule": fading });
    assert.equal(await lab.text("rule"), "Fading");
    const { hash } = new URL(await lab.link());
    await lab.page.close();
    await host.restart?.();
    const receiver = await Lab.open(await context.browser().newContext(asItIs), host.url + hash);
    await receiver.press("n");
    assert.equal(await receiver.cells(), "0,0 B!");
    await receiver.page.context().close();
  },
};
