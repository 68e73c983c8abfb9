// Times exact ICM in npm's icm-calculator and in our shipped runtime, under the same Node.
// Usage: node icm_peer.mjs SITE STACKS PRIZES, the last two as JSON lists. Prints JSON.

import { createRequire } from "node:module";
import { shippedPython } from "../shipped.mjs";

const { calculateExact } = createRequire(import.meta.url)("@poker-apprentice/icm-calculator");
const [site, stacks, prizes] = process.argv.slice(2);
const [chipStacks, payouts] = [JSON.parse(stacks), JSON.parse(prizes)];

/**
 * @param {() => number[]} work
 * @param {number} repeats
 */
function best(work, repeats) {
  const runs = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const equities = work();
    return { equities, seconds: (performance.now() - start) / 1000 };
  });
  return runs.sort((first, second) => first.seconds - second.seconds)[0];
}

const pyodide = await shippedPython(site);
const solve = pyodide.runPython(`
import json
import numpy as np
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament, equities
stacks, prizes = np.array(${stacks}, dtype=float), np.array(${prizes}, dtype=float)
lambda: json.dumps(finish(equities(stacks, Tournament(prizes))).tolist())
`);
const ours = best(() => JSON.parse(solve()), 10);
const peer = best(() => calculateExact({ chipStacks, payouts }), 3);
console.log(JSON.stringify({ ours, peer }));
