// The population graph and the census.

import assert from "node:assert/strict";
import { inFirefox } from "./harness.js";

/** Waits until the graph is filled in, and returns its range and its last generation. */
async function filled(lab) {
  await lab.settled();
  await lab.page.waitForFunction(() => document.querySelector("#graph-note").textContent !== "Counting…", null, { timeout: 0 });
  return `${await lab.text("graph-most")}, to ${await lab.text("graph-last")}`;
}

export const graph = {
  async "graphs the peak at 16 generations a step"(lab) {
    await lab.load("r-pentomino");
    await lab.press("a", "]", "]", "]", "]", " ");
    await lab.page.waitForFunction(() => Number(document.querySelector("#generation").title) > 1103);
    await lab.press(" ");
    assert.match(await filled(lab), /^0 to 319 cells, to/);
  },

  async "graphs a jump that came before Study, and keeps the curve through Reset and Undo"(lab) {
    await lab.load("r-pentomino");
    await lab.goTo("20000");
    await lab.press("a");
    assert.equal(await filled(lab), "0 to 319 cells, to 20,000");
    for (const key of ["r", "Control+z", "Control+z"]) {
      await lab.press(key);
      assert.equal(await filled(lab), "0 to 319 cells, to 20,000", key);
    }
    assert.equal(await lab.page.locator("#graph-present").getAttribute("d"), "M0 0V40");
  },

  async "graphs a jump to 1e30, and says where it has only samples"(lab) {
    await lab.load("6bo$2o$bo3b3o95$100b2o$100b2o!"); // diehard peaks at 40 cells and leaves only the block, which is quick to count
    await lab.press("a");
    await lab.goTo("1e30");
    assert.equal(await filled(lab), "0 to 44 cells where counted, with gaps, to 1e30");
    assert.match(await lab.text("graph-note"), /^Dots are samples/);
  },

  async "graphs everything on a throttled processor, and takes commands meanwhile"(lab, context) {
    // Only Chromium can be throttled, and that leaves a worker at full speed. So the worker rests three times as long as it works.
    if (!inFirefox) {
      await (await context.newCDPSession(lab.page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await lab.page.workers()[0]?.evaluate(() => {
        const prompt = globalThis.soon;
        globalThis.soon = (resume) => setTimeout(prompt, 36, resume);
      });
    }
    await lab.load("r-pentomino");
    await lab.goTo("3000");
    await lab.press("a", "n");
    assert.equal(await lab.text("generation"), "3,001");
    assert.equal(await filled(lab), "0 to 319 cells, to 3,001");
  },

  async "gives a census its total, and its engines and lanes"(lab) {
    await lab.load("r-pentomino");
    await lab.press("c");
    assert.match(await lab.text("facts"), /total25 objects of 7 kinds/);
    await lab.load("gosper-glider-gun");
    await lab.press("c");
    assert.match(await lab.text("facts"), /enginegun, period 30, emits 1 glider.*streamglider.*lane/);
  },
};
