// Starts the page. session.js says how it stays in step with the engine, and actions.js what it can do.

import "./paint.js";
import { restoreTool } from "./controls.js";
import { toast } from "./dom.js";
import { inWorker, limits, send } from "./engine.js";
import { openLink } from "./files.js";
import { perform, redraw } from "./session.js";
import { restore } from "./storage.js";

// What the user did before the first pattern is there would be replaced by it.
const starting = new AbortController();
for (const type of ["keydown", "pointerdown", "click", "paste"])
  addEventListener(type, (event) => event.stopPropagation(), { capture: true, signal: starting.signal });

limits.input = (await send({ op: "status" })).mostInput ?? limits.input;
const restored = inWorker && (await restore());
const linked = await openLink();
if (inWorker && !restored && !linked) await perform({ op: "open", text: "a first pattern" }, "gosper-glider-gun");

const { status } = await send({ op: "status" });
if (status) restoreTool(status, !linked);
if (linked === "opened" && status?.notice) toast(status.notice);
starting.abort();
document.body.ariaBusy = "false";
redraw();
