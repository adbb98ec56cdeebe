// Builds the command and the static site, and opens the page in Chromium: the one on PATH, or $CHROMIUM.
// With $FIREFOX, it is that Firefox instead, and with $WAY only the "server" or the "static" page is tested.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "life-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const inFirefox = Boolean(process.env.FIREFOX);
export const browserPath =
  process.env.FIREFOX ??
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export const command = join(scratch, "life");
const site = join(scratch, "site");

const buildSite = () => existsSync(site) || execFileSync("go", ["run", "./cmd/life-site", site], { cwd: root });

export function build() {
  execFileSync("go", ["build", "-o", command, "./cmd/life"], { cwd: root });
  if (process.env.WAY !== "server") buildSite();
}

export const launch = () =>
  inFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath: browserPath })
    : chromium.launch({ executablePath: browserPath, args: ["--disable-quic"] });

/** The two ways to run the page. Each returns its address, and a function that ends it. */
export const hosts = {
  async server(...args) {
    const env = { ...process.env, XDG_STATE_HOME: mkdtempSync(join(scratch, "state-")) };
    let child;
    const host = {
      close: () => child.kill("SIGKILL"),
      async restart() {
        child?.kill("SIGKILL");
        child = spawn(command, ["view", "--web", ...args], { env, stdio: ["ignore", "pipe", "ignore"] });
        [host.url] = await once(createInterface(child.stdout), "line");
        return host;
      },
    };
    return host.restart();
  },
  // It is the least that a host can be: a subfolder, no headers, and no type for WebAssembly. A test may put code before the worker's.
  async static(prelude = "") {
    buildSite();
    const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
    const server = createServer((request, response) => {
      const file = join(site, request.url.endsWith("/") ? "index.html" : basename(request.url));
      if (!request.url.startsWith("/lab/") || !existsSync(file)) return response.writeHead(404).end();
      response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" });
      if (basename(file) === "worker.js") response.write(prelude);
      response.end(readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { url: `http://127.0.0.1:${server.address().port}/lab/`, close: () => server.close().closeAllConnections() };
  },
};

/** A stock Firefox cannot be told to emulate these. */
export const asItIs = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
export const desktop = { viewport: { width: 1280, height: 760 }, colorScheme: "dark" };
export const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A page, as a user sees it. */
export class Lab {
  faults = [];

  static async open(context, url) {
    const lab = new Lab();
    const page = await context.newPage();
    lab.page = page;
    page.on("pageerror", (error) => lab.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && lab.faults.push(message.text()));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin && !request.url().startsWith("data:"))
        lab.faults.push(request.url());
    });
    await page.goto(url);
    await lab.ready();
    return lab;
  }

  async ready() {
    await this.page.waitForSelector('body[aria-busy="false"] #scale:not(:empty)', { state: "attached" });
    await this.settled();
  }

  /** Waits until the commands so far are done and drawn. */
  settled() {
    return this.page.evaluate(async () => {
      const { request, shown } = await import("./session.js");
      for (let quiet = 0; quiet < 8; ) {
        const { status } = await request({ op: "status" });
        await new Promise(requestAnimationFrame);
        quiet = status.playing || status.revision === shown.status?.revision ? quiet + 1 : 0;
      }
    });
  }

  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  async load(text) {
    await this.page.getByRole("navigation").getByRole("button", { name: "Open" }).click();
    await this.page.getByLabel("A pattern as text").fill(text);
    await this.page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
    await this.settled();
  }

  /** Playwright cannot touch a stock Firefox, so there it clicks. */
  async tap(x, y) {
    await (inFirefox ? this.page.mouse.click(x, y) : this.page.touchscreen.tap(x, y));
    await this.settled();
  }

  async setState(state) {
    await this.page.locator("#state").press("Control+a");
    await this.page.keyboard.type(String(state));
    await this.settled();
  }

  /** Presses Download, and returns the file's name and where it is. */
  async download() {
    if (!inFirefox) {
      const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("Download")]);
      return [download.suggestedFilename(), await download.path()];
    }
    // A stock Firefox reports no download, so the file is taken from the link.
    await this.page.evaluate(() => {
      URL.createObjectURL = (blob) => Object.assign(window, { blob }) && "#";
      HTMLAnchorElement.prototype.click = function () {
        window.downloaded = this.download;
      };
    });
    await this.click("Download");
    const [name, bytes] = await this.page.evaluate(async () => [
      window.downloaded,
      [...new Uint8Array(await window.blob.arrayBuffer())],
    ]);
    const path = join(mkdtempSync(join(scratch, "download-")), name);
    writeFileSync(path, Buffer.from(bytes));
    return [name, path];
  }

  async setRule(text) {
    await this.click("Change the rule");
    await this.page.locator("#rule-text").fill(text);
    await this.click("Apply");
  }

  /** Pastes text, as the browser does for Ctrl+V. */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = { files: [], getData: () => text };
      document.activeElement.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }, text);
    await this.settled();
  }

  async drop(files) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await this.settled();
    await this.settled();
  }

  /** Waits until the work is kept: till then, the page has the browser ask before it leaves. */
  kept() {
    return this.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  /** Returns the link that Share gives. */
  async link() {
    await this.click("Share as a link");
    const link = await this.page.locator("#link").inputValue();
    await this.press("Escape");
    return link;
  }

  async goTo(generation) {
    await this.page.getByLabel("Generation to go to").fill(generation);
    await this.page.keyboard.press("Enter");
  }

  /** Returns where a cell is on the page. */
  async at(x, y) {
    const box = await this.page.locator("#board").boundingBox();
    const point = await this.page.evaluate(
      async ([x, y]) => {
        const [{ shown }, { placement }] = await Promise.all([import("./session.js"), import("./geometry.js")]);
        const [left, top] = shown.picture.origin.map(Number);
        return new DOMPoint(x - left + 0.5, y - top + 0.5).matrixTransform(placement(shown.picture)).toJSON();
      },
      [x, y],
    );
    return [box.x + point.x, box.y + point.y];
  }

  async drag(from, to = from) {
    const [start, end] = [await this.at(...from), await this.at(...to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    if (from !== to) await this.page.mouse.move(...end, { steps: 5 });
    await this.page.mouse.up();
    await this.settled();
  }

  /** Returns the board as the session would save it, without its comments and header. */
  async cells() {
    const rle = await this.page.evaluate(async () => {
      const { request } = await import("./session.js");
      return new TextDecoder().decode((await request({ op: "export", text: "a.rle" })).body);
    });
    return `${rle.match(/Pos=(\S+)/)?.[1] ?? "0,0"} ${rle
      .split(/^x = .*\n/m)[1]
      .split("@RULE")[0]
      .trim()}`;
  }
}
