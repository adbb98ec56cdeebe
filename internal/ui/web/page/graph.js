// The population graph. A line joins samples only where every generation between them was counted. Other samples are dots.

import { find, write } from "./dom.js";
import { ratio, short } from "./numbers.js";
import { refresh, shown, watch } from "./session.js";

/**
 * @param {string} id
 * @param {string[]} parts
 */
const trace = (id, parts) => find(id, SVGPathElement).setAttribute("d", parts.join(""));

/**
 * @param {Graph} graph
 * @param {bigint} present
 */
function drawGraph({ samples, filling }, present) {
  const points = samples.map(({ generation, population }) => [BigInt(generation), BigInt(population)]);
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const [, most] = points.reduce((highest, point) => (point[1] > highest[1] ? point : highest));
  const across = (/** @type {bigint} */ generation) => 100 * ratio(generation - first, last - first);
  /** @type {[x: number, y: number][][]} */
  const stretches = [];
  for (const [i, [generation, population]] of points.entries()) {
    if (i === 0 || !samples[i].joined) stretches.push([]);
    stretches.at(-1)?.push([across(generation), 40 - 38 * ratio(population, most)]);
  }
  const lines = stretches.map((line) => `M${line.join(" ")}h0`);
  const areas = stretches.map((line) => `M${line.join(" ")}V40H${line[0][0]}z`);
  trace("graph-line", lines);
  trace("graph-area", areas);
  trace("graph-present", present < last ? [`M${across(present)} 0V40`] : []);
  const whole = stretches.length === 1;
  const range = `0 to ${short(most)} cells${whole ? "" : " where counted, with gaps"}`;
  write("graph-most", points.length > 1 ? range : "Play to draw the graph.");
  write("graph-first", `generation ${short(first)}`);
  write("graph-last", points.length > 1 ? short(last) : "");
  write("graph-note", filling ? "Counting…" : whole ? "" : "Dots are samples: the generations between them were not counted.");
}

let waiting = false;

watch(({ graph, generation }) => {
  const millisecondsBetweenLooks = 150;
  if (!graph) return;
  drawGraph(graph, BigInt(generation));
  if (!graph.filling || waiting) return;
  waiting = true;
  setTimeout(() => {
    waiting = false;
    if (shown.withGraph) refresh();
  }, millisecondsBetweenLooks);
});
