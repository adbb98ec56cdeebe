// Where things are on a phone. With $SHOTS, a folder, each scenario leaves its screenshots there.

import assert from "node:assert/strict";
import { join } from "node:path";

const upright = [
  [320, 568],
  [390, 760],
];
const sideways = [
  [568, 320],
  [667, 375],
  [844, 390],
];

/** Checks the page at each size of screen. */
async function atSizes(lab, name, sizes, check) {
  for (const [width, height] of sizes) {
    await lab.page.setViewportSize({ width, height });
    await lab.settled();
    if (process.env.SHOTS) await lab.page.screenshot({ path: join(process.env.SHOTS, `${name}-${width}.png`), scale: "css" });
    await check(`${width}×${height}`);
  }
}

/** Reports whether all of an element is on the screen, with nothing over it. */
const inSight = (lab, selector) =>
  lab.page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom, x, y, width, height } = element.getBoundingClientRect();
    const [across, down] = [x + width / 2, y + height / 2];
    const points = [
      [left + 1, down],
      [right - 1, down],
      [across, top + 1],
      [across, bottom - 1],
    ];
    return points.every((point) => element.contains(document.elementFromPoint(...point)));
  });

const button = (action) => `[data-action="${action}"]`;

export const layout = {
  async "has zoom buttons, a scale and a usable Go field on an upright phone"(lab) {
    await lab.load("glider");
    await lab.page.locator("#goal").fill("1000000");
    await atSizes(lab, "upright", upright, async (size) => {
      for (const part of [button("zoom-in"), button("zoom-out"), "#scale"])
        assert.ok(await inSight(lab, part), `${part} at ${size}`);
      assert.ok(await lab.page.locator("#goal").evaluate((field) => field.scrollWidth <= field.clientWidth), size);
      const scale = await lab.text("scale");
      await lab.click("Zoom out");
      assert.notEqual(await lab.text("scale"), scale);
    });
  },

  async "keeps messages and toolbars out of the way on a phone on its side"(lab) {
    await lab.load("glider");
    await lab.click("Select and move");
    await lab.goTo("a word that is far too long to be taken for the number of any generation");
    await atSizes(lab, "sideways", sideways, async (size) => {
      for (const part of ["#toast", "#tools", "#editing", ...["zoom-in", "fit", "follow"].map(button)])
        assert.ok(await inSight(lab, part), `${part} at ${size}`);
      const area = async (id) => {
        const { width, height } = await lab.page.locator(`#${id}`).boundingBox();
        return width * height;
      };
      assert.ok((await area("tools")) + (await area("editing")) + (await area("camera")) < (await area("board")) / 4, size);
    });
  },

  async "shows Identify and the graph without scrolling on a phone"(lab) {
    await lab.load("r-pentomino");
    await lab.goTo("1103");
    await lab.press("a");
    await atSizes(lab, "study", [...upright, ...sideways], async (size) => {
      for (const part of [button("identify"), button("census"), "#graph svg"])
        assert.ok(await inSight(lab, part), `${part} at ${size}`);
    });
  },
};
