// Scenarios in which an offer, a message or a selection could outlive what it was about.

import assert from "node:assert/strict";

const highLife = "x = 3, y = 1, rule = B36/S23\n3o!";

const isOffered = (lab) => lab.page.locator("#offer").isVisible();
const selection = (lab) => lab.page.evaluate(async () => (await import("./session.js")).shown.status.selection);

async function playPast(lab, generation) {
  await lab.press(" ");
  await lab.page.waitForFunction((past) => Number(document.querySelector("#generation").title) > past, generation);
  await lab.press(" ");
}

async function isInSight(lab) {
  const [x, y] = await lab.at(...(await lab.cells()).split(" ")[0].split(",").map(Number));
  const box = await lab.page.locator("#board").boundingBox();
  return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

export const offers = {
  async "offers a pasted rule while the paste is moved, and not after a run"(lab) {
    await lab.load("block");
    await lab.page.mouse.move(...(await lab.at(1, 5)));
    await lab.paste(highLife);
    await lab.press("ArrowDown", "Escape");
    await lab.click("Switch to B36/S23");
    assert.deepEqual([await lab.text("rule"), await lab.cells(), await isOffered(lab)], ["B36/S23", "0,0 2o$2o5$3o!", false]);
    await lab.press("Control+z");
    await lab.paste(highLife);
    assert.ok(await isOffered(lab));
    await playPast(lab, 2);
    assert.ok(await lab.page.locator("#toast").isHidden());
  },

  async "offers the rule of a paste that it refuses"(lab) {
    await lab.load("block");
    await lab.page.mouse.move(...(await lab.at(1, 5)));
    await lab.paste("x = 3, y = 1, rule = WireWorld\n3C!");
    assert.match(await lab.text("toast-text"), /no such state/);
    await lab.click("Switch to WireWorld");
    assert.equal(await lab.cells(), "0,0 2A$2A4$3C!");
  },

  async "offers a parent only at a start that has cells, and names what it finds"(lab) {
    await lab.load("glider");
    await lab.press("b");
    assert.ok(await isOffered(lab));
    await playPast(lab, 2);
    assert.ok(await lab.page.locator("#toast").isHidden());
    await lab.press("r", "b", "Escape");
    assert.ok(!(await isOffered(lab)));
    await lab.press("b");
    await lab.click("Find a parent");
    assert.match(await lab.text("toast-text"), /This is a parent/);
    assert.deepEqual([await lab.text("name"), await lab.text("comments")], ["A parent of glider", ""]);
    await lab.press("Shift+N", "b");
    assert.deepEqual([await lab.text("toast-text"), await isOffered(lab)], ["This is the start.", false]);
  },

  async "drops a doubled step on Reset and Open, with doubling off"(lab) {
    for (const end of [() => lab.press("r"), () => lab.load("glider")]) {
      await lab.load("block");
      await lab.press("}");
      await playPast(lab, 8);
      await lab.press("}");
      await end();
      await lab.press("n");
      assert.equal(await lab.text("generation"), "1");
    }
  },

  async "keeps in sight what it goes back to, and what Enter draws"(lab) {
    await lab.load("glider");
    await lab.goTo("4000");
    await lab.press("f", "r");
    assert.ok(await isInSight(lab));
    await lab.goTo("4000");
    await lab.setRule("Life:T20,20");
    await lab.press("b");
    assert.ok(await isInSight(lab));
    await lab.press("Shift+N");
    await lab.page.evaluate(async () => (await import("./session.js")).look(1, 5000, 0));
    await lab.settled();
    await lab.press("Enter");
    assert.equal(await lab.text("population"), "1");
    assert.ok(await isInSight(lab));
  },

  async "drops a selection with Delete or its tool"(lab) {
    await lab.load("block");
    await lab.press("Control+a");
    assert.ok(await selection(lab));
    await lab.press("d");
    assert.equal(await selection(lab), null);
    await lab.press("s");
    await lab.drag([0, 0], [1, 0]);
    await lab.press("Delete", "Backspace");
    assert.deepEqual([await selection(lab), await lab.text("population")], [null, "2"]);
    await lab.press("Control+z", "Escape", "Backspace");
    assert.match(await lab.text("toast-text"), /whole pattern is deleted/);
    await lab.press("Control+z");
    assert.deepEqual([await lab.text("toast-text"), await lab.text("population")], ["", "4"]);
  },

  async "opens a Life pattern that is pasted on a new WireWorld board"(lab) {
    await lab.click("New empty board");
    await lab.setRule("WireWorld");
    await lab.paste("x = 3, y = 1, rule = B3/S23\n3o!");
    assert.deepEqual([await lab.text("rule"), await lab.cells()], ["B3/S23", "0,0 3o!"]);
  },

  async "takes no key until the first pattern is there"(lab, _, host) {
    if (host.restart) return; // the command's pattern is there before the page
    await lab.page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      const released = new Promise((release) => Object.assign(window, { release }));
      Worker.prototype.postMessage = function (...message) {
        window.asked = true;
        void released.then(() => post.apply(this, message));
      };
    });
    await lab.page.reload({ waitUntil: "commit" });
    await lab.page.waitForFunction(() => window.asked);
    await lab.page.keyboard.press("a");
    await lab.page.evaluate(() => window.release());
    await lab.ready();
    assert.ok(await lab.page.locator("#study").isHidden());
    await lab.press("a");
    assert.ok(await lab.page.locator("#study").isVisible());
  },

  async "draws a whole stroke while the page's text is selected"(lab) {
    await lab.click("New empty board");
    await lab.page.evaluate(() => getSelection().selectAllChildren(document.body));
    await lab.drag([-10, 0], [10, 0]);
    assert.deepEqual([await lab.cells(), await lab.text("toast-text")], ["-10,0 21o!", ""]);
  },

  async "drops an error on Play"(lab) {
    await lab.load("glider");
    await lab.paste("no pattern");
    assert.ok(await lab.page.locator("#toast-text.error").isVisible());
    await playPast(lab, 2);
    assert.ok(await lab.page.locator("#toast").isHidden());
  },

  async "plays on after a rule is refused"(lab) {
    await lab.load("glider");
    await lab.press(" ");
    await lab.setRule("nonsense");
    await lab.press("Escape");
    assert.equal(await lab.page.locator('[data-action="play"]').getAttribute("aria-pressed"), "true");
  },

  async "copies and shares a glider at generation 1e20"(lab) {
    await lab.load("glider");
    await lab.goTo("1e20");
    await lab.settled(); // a copy would cut a slow jump short
    await lab.press("Control+c");
    await lab.page.locator("#toast-text", { hasText: "Copied" }).waitFor();
    assert.match(decodeURIComponent(await lab.link()), /Gen=10{20}\n.*bo\$2bo\$3o!/s);
  },
};
