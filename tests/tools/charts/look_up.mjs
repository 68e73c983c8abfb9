// Prints what the page reads from a chart's file, for the tests to compare with Python.

import { readFileSync } from "node:fs";
import { handsAt, readChart } from "../../../web/charts/file.js";
import { NOTATIONS, rangeText } from "../../../web/charts/notations.js";
import { nearestSpot } from "../../../web/charts/spots.js";

const [path, ...keys] = process.argv.slice(2);
const chart = await readChart(new Response(new Uint8Array(readFileSync(path))));
const spots = chart.spots.map((spot) => {
  const hands = handsAt(chart, spot);
  const weights = hands.map(({ weight, mix }) => weight * mix[1]);
  const texts = Object.keys(NOTATIONS).map((notation) => rangeText(notation, weights));
  return { key: spot.key, hands, texts };
});
console.log(JSON.stringify({ spots, nearest: keys.map((key) => nearestSpot(chart, key).key) }));
