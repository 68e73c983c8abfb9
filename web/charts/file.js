// Reads a chart's file. pyapp/games/charts/file.py has the layout.

export const RANKS = "AKQJT98765432";

/** The 169 hands, in the order of the grid. */
export const HANDS = [...RANKS].flatMap((first, row) =>
  [...RANKS].map((second, column) =>
    row > column ? `${second}${first}o` : `${first}${second}${row < column ? "s" : ""}`,
  ),
);

/**
 * It rejects if the file is damaged, since zlib has a checksum.
 * @param {Response} response
 * @returns {Promise<ChartFile>}
 */
export async function readChart(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0));
  const { bases, ...header } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const rows = bytes.subarray(end + 1);
  const losses = rows.subarray(header.spots[0].losses * HANDS.length);
  for (const [before, base] of bases.entries()) {
    const [to, from] = [(before + 1) * HANDS.length, base * HANDS.length];
    for (let hand = 0; hand < HANDS.length; hand++) losses[to + hand] += losses[from + hand];
  }
  return { ...header, rows };
}

/**
 * @param {ChartFile} chart
 * @param {ChartSpot} spot
 * @returns {ChartHand[]}
 */
export function handsAt(chart, spot) {
  // Where checking is free, folding has a row of its own before the actions'.
  const skipped = Number(spot.actions[0].word !== "fold");
  return HANDS.map((name, hand) => {
    const at = (/** @type {number} */ row) => chart.rows[row * HANDS.length + hand];
    const loss = (/** @type {number} */ row) => chart.losses[at(spot.losses + row)];
    const others = spot.actions.slice(1).map((_, action) => at(spot.strategy + action));
    const first = others.reduce((left, percent) => left - percent, 100);
    return {
      name,
      weight: spot.range.reduce((weight, row) => (weight * at(row)) / 100, 1),
      mix: [first, ...others].map((percent) => percent / 100),
      evs: spot.actions.map((_, action) => loss(0) - loss(skipped + action)),
      grades: spot.actions.map((_, action) => at(spot.grades + action)),
    };
  });
}
