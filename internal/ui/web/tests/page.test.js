import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { drawing } from "./drawing.js";
import { graph } from "./graph.js";
import { asItIs, browserPath, build, command, desktop, hosts, inFirefox, Lab, launch, phone, scratch } from "./harness.js";
import { keeping } from "./keeping.js";
import { layout } from "./layout.js";
import { offers } from "./offers.js";
import { recent } from "./recent.js";
import { sharing } from "./sharing.js";
import { truth } from "./truth.js";
import { conforms, watchingVectors } from "./vectors.js";

const glider = "bo$2bo$3o!";
const life = (...args) => execFileSync(command, args, { encoding: "utf8", cwd: scratch });

const scenarios = {
  async "plays, steps, steps back and resets"(lab) {
    await lab.load(glider);
    await lab.press("n", "]", "]", "n");
    assert.equal(await lab.text("generation"), "5");
    await lab.click("Step back");
    assert.equal(await lab.cells(), "0,1 obo$b2o$bo!");
    await lab.click("Play or pause");
    await lab.page.waitForFunction(() => Number(document.querySelector("#generation").title) > 40);
    await lab.press(" ");
    assert.equal(Number(await lab.page.locator("#generation").getAttribute("title")) % 4, 1);
    await lab.click("Reset to the start");
    assert.equal(await lab.cells(), `0,0 ${glider}`);
    await lab.press("}", " ");
    await lab.page.waitForFunction(() => Number(document.querySelector("#generation").title) > 4000);
  },

  async "goes to generation 1e30, and shows all of it"(lab) {
    await lab.load("gosper-glider-gun");
    await lab.goTo("1e30");
    await lab.settled();
    const exact = life("run", "gosper-glider-gun", "-g", "1e30", "--json").match(/"population":(\d+)/)[1];
    assert.equal(await lab.text("generation"), "1e30");
    assert.equal(await lab.page.locator("#population").getAttribute("title"), exact);
    await lab.press("f");
    assert.match(await lab.text("scale"), /^1:2\^8\d$/);
    await lab.press("b", "Shift+F");
    assert.equal(await lab.page.locator("#generation").getAttribute("title"), "9".repeat(30));
    assert.match(await lab.text("scale"), /^\d+:1$/);
  },

  async "can be moved and stopped during a run that has no end"(lab) {
    await lab.load("x = 5, y = 4, rule = B2/S\n2o2bo$o$2bo$b2obo!");
    await lab.goTo("1e12");
    await lab.page.getByRole("progressbar").waitFor();
    await lab.page.waitForFunction(() => document.querySelector("#generation").title !== "0");
    const scale = await lab.text("scale");
    await lab.page.keyboard.press("-");
    await lab.page.waitForFunction((scale) => document.querySelector("#scale").textContent !== scale, scale);
    await lab.click("Stop");
    const reached = await lab.text("generation");
    await lab.settled();
    assert.equal(await lab.text("generation"), reached);
    assert.equal(await lab.page.getByRole("progressbar").count(), 0);
  },

  async "draws, erases, undoes and redoes"(lab) {
    await lab.click("New empty board");
    await lab.drag([-2, 1], [2, 1]);
    assert.equal(await lab.cells(), "-2,1 5o!");
    assert.equal(await lab.text("pointer"), "2, 1");
    await lab.click("Erase");
    await lab.drag([0, 1]);
    assert.equal(await lab.cells(), "-2,1 2ob2o!");
    await lab.press("Control+z", "Control+z");
    assert.equal(await lab.text("population"), "0");
    await lab.click("Redo");
    assert.equal(await lab.cells(), "-2,1 5o!");
    await lab.press("*");
    assert.ok(Number(await lab.text("population")) > 300, "a soup of 33×33");
  },

  async "draws in any state, on hexagons too"(lab) {
    await lab.click("New empty board");
    await lab.click("Change the rule");
    await lab.page.getByRole("combobox", { name: "Rule" }).fill("34/2/5H");
    await lab.click("Apply");
    await lab.setState(3);
    await lab.drag([-7, 9]);
    assert.equal(await lab.cells(), "-7,9 C!");
  },

  async "selects, moves, turns, copies, cuts and pastes"(lab) {
    await lab.load("bo5b2o$2bo4b2o$3o!");
    await lab.click("Select and move");
    await lab.drag([0, 0], [2, 2]);
    await lab.drag([1, 1], [8, 1]);
    await lab.drag([8, 1], [1, 1]);
    assert.equal(await lab.cells(), "0,0 bo5b2o$2bo4b2o$3o!", "what it passed over is still there");
    await lab.click("Rotate clockwise");
    await lab.click("Flip left to right");
    await lab.press("Control+x");
    await lab.page.waitForFunction(() => document.querySelector("#population").textContent === "4");
    assert.match(await lab.page.evaluate(() => navigator.clipboard.readText()), /x = 3, y = 3, rule = B3\/S23\n2bo\$obo\$b2o!/);
    assert.equal(await lab.cells(), "7,0 2o$2o!");
    await lab.page.mouse.move(...(await lab.at(1, 5)));
    await lab.press("Control+v");
    assert.equal(await lab.cells(), "0,0 7b2o$7b2o3$2bo$obo$b2o!");
  },

  async "works by keys alone, and every control has a name"(lab) {
    await lab.press("Shift+N", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "n");
    assert.equal(await lab.cells(), "1,-1 o$o$o!");
    await lab.press("Shift+ArrowLeft", "Shift+ArrowUp", "Delete");
    assert.equal(await lab.cells(), "1,1 o!");
    await lab.press("a");
    for (const role of ["button", "textbox", "slider"]) {
      assert.equal(await lab.page.getByRole(role, { name: /\w/ }).count(), await lab.page.getByRole(role).count(), role);
    }
    await lab.press("?");
    assert.match(await lab.page.getByRole("dialog").textContent(), /Step backB/);
  },

  async "follows a ship"(lab) {
    await lab.load("lwss");
    await lab.click("Follow a ship");
    const before = await lab.at(0, 0);
    await lab.goTo("4000");
    await lab.settled();
    const [left] = (await lab.cells()).split(",").map(Number);
    assert.equal(Math.abs(left), 2000);
    assert.deepEqual(await lab.at(left, 0), before);
  },

  async "identifies, takes a census and draws a graph"(lab) {
    await lab.load("gosper-glider-gun");
    await lab.press("i");
    assert.match(await lab.text("facts"), /gun, period 30, emits 1 glider/);
    await lab.press("s");
    await lab.drag([0, 3], [2, 6]);
    await lab.click("Identify");
    assert.match(await lab.text("facts"), /still life.*block/);
    await lab.load("r-pentomino");
    await lab.press("c", "n", "n");
    assert.match(await lab.text("objects"), /^block8glider6/);
    assert.equal(await lab.text("graph-most"), "0 to 7 cells");
  },

  async "gives the command's message for a bad file, and keeps the board"(lab) {
    await lab.load(glider);
    writeFileSync(join(scratch, "bad.rle"), "x = 3, y = 3\nbo$2bo$\n3?!\n");
    await lab.press("o");
    await lab.page.locator("#file").setInputFiles(join(scratch, "bad.rle"));
    const message = await lab.page.getByRole("dialog").getByRole("alert").filter({ hasText: "bad" }).textContent();
    assert.equal(`life: ${message}\n`, spawnSync(command, ["run", "bad.rle"], { encoding: "utf8", cwd: scratch }).stderr);
    await lab.press("Escape");
    await lab.goTo("soon");
    await lab.settled();
    assert.match(await lab.text("toast-text"), /want a whole number/);
    assert.equal(await lab.cells(), `0,0 ${glider}`);
  },

  async "opens what is dropped, with its rule, and keeps names as text"(lab) {
    const markup = "<img src=x onerror=alert(1)>";
    const files = {
      "p.rle": `#N ${markup}\n#C ${markup}\nx = 1, y = 1, rule = Fading\nA!`,
      "Fading.rule": "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n",
    };
    await lab.drop(files);
    await lab.page.getByRole("heading", { name: markup }).waitFor();
    await lab.press("n", "a");
    assert.equal(await lab.text("comments"), markup);
    assert.equal(await lab.cells(), "0,0 B!");
  },

  async "picks a built-in pattern, and saves it in every format"(lab) {
    await lab.press("o");
    await lab.page.getByRole("searchbox").fill("copperh");
    await lab.click("copperhead");
    for (const extension of await lab.page
      .locator("#save-format option")
      .evaluateAll((all) => all.map((option) => option.value))) {
      await lab.press("Control+s");
      await lab.page.getByLabel("Format").selectOption(extension);
      const [name, path] = await lab.download();
      assert.equal(name, `copperhead${extension}`);
      const signature = { ".png": "PNG", ".svg": "<svg", ".gif": "GIF89a" }[extension];
      if (signature) assert.ok(readFileSync(path, "latin1").slice(0, 8).includes(signature));
      else life("diff", "copperhead", path);
    }
  },

  async "shares a link, and loses nothing in a reload"(lab, context) {
    await lab.load(`#N A+B & 100%\n${glider}`);
    const link = await lab.link();
    await lab.press("Shift+N");
    const other = await Lab.open(context, link);
    assert.equal(await other.text("name"), "A+B & 100%");
    await other.press("n", "n", "n", "n", "d");
    await other.drag([-3, -3]);
    await other.kept();
    await other.page.reload();
    await other.ready();
    assert.equal(await other.text("generation"), "4");
    assert.equal(await other.cells(), "-3,-3 o4$5bo$6bo$4b3o!");
    await other.press("r");
    assert.equal(await other.cells(), `0,0 ${glider}`);
  },

  async "draws in the theme's colours, and zooms about the pointer"(lab) {
    await lab.load(glider);
    if (inFirefox) await lab.click("Light or dark"); // it cannot be told that the system is dark
    const colorAt = async (x, y) =>
      lab.page.evaluate(
        ([x, y]) => {
          const canvas = document.querySelector("canvas");
          return [...canvas.getContext("2d").getImageData(x, y - canvas.getBoundingClientRect().top, 1, 1).data].join();
        },
        await lab.at(x, y),
      );
    assert.deepEqual([await colorAt(1, 0), await colorAt(0, 0)], ["242,245,250,255", "16,20,28,255"]);
    await lab.click("Light or dark");
    assert.deepEqual([await colorAt(1, 0), await colorAt(0, 0)], ["20,27,43,255", "255,255,255,255"]);
    const point = (await lab.at(12, -7)).map(Math.round);
    await lab.page.mouse.move(...point);
    await lab.page.mouse.wheel(0, 200);
    await lab.page.waitForFunction(() => document.querySelector("#scale").textContent === "11:1");
    await lab.settled();
    assert.ok((await lab.at(12, -7)).every((pixel, i) => Math.abs(pixel - point[i]) < 1));
  },

  async "fits a phone, where a tap draws and a pinch does not"(lab, context) {
    await lab.click("New empty board");
    await lab.tap(...(await lab.at(3, 2)));
    if (!inFirefox) {
      // Only Chromium can be given two fingers.
      const touch = await context.newCDPSession(lab.page);
      const fingers = (type, ...xs) =>
        touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
      await fingers("touchStart", 150, 250);
      await fingers("touchMove", 100, 300);
      await fingers("touchEnd");
      await lab.settled();
      assert.equal(await lab.text("scale"), "32:1");
    }
    assert.equal(await lab.cells(), "3,2 o!");
    await lab.click("Select and move");
    for (const control of await lab.page.locator("button:visible, input:visible, #readouts dd:visible").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= phone.viewport.width && y + height <= phone.viewport.height);
    }
  },
};

describe("the page", { concurrency: 2, skip: !browserPath && "needs chromium on PATH, or $CHROMIUM" }, () => {
  let browser;
  before(async () => {
    build();
    browser = await launch();
  });
  after(() => browser.close());

  for (const [way, start] of Object.entries(hosts).filter(([way]) => way === (process.env.WAY ?? way))) {
    for (const [name, scenario] of [scenarios, keeping, truth, drawing, offers, recent, sharing, graph, layout].flatMap(
      Object.entries,
    )) {
      test(`${way}: ${name}`, { timeout: 120_000 }, async (t) => {
        const host = await start();
        const device = name.includes("phone") ? phone : desktop;
        const context = await browser.newContext(
          inFirefox
            ? { ...asItIs, viewport: device.viewport, hasTouch: device.hasTouch }
            : { ...device, permissions: ["clipboard-read", "clipboard-write"] },
        );
        t.after(() => context.close().then(host.close));
        const lab = await Lab.open(context, host.url);
        await scenario(lab, context, host);
        assert.deepEqual(lab.faults, []);
      });
    }
  }

  for (const hasVectors of [true, false]) {
    test(`static: gives the count map's cells ${hasVectors ? "with" : "without"} SIMD`, { timeout: 240_000 }, async (t) => {
      const [host, context] = [
        await hosts.static(watchingVectors(hasVectors)),
        await browser.newContext(inFirefox ? asItIs : {}),
      ];
      t.after(() => context.close().then(host.close));
      const lab = await Lab.open(context, host.url);
      await conforms(lab, hasVectors);
      assert.deepEqual(lab.faults, []);
    });
  }
});
