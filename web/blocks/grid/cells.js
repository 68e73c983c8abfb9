// How a grid's cells and legend look: bands of actions, or a shade for a value.

import { fill, h, swatch } from "../../dom.js";
import { say } from "../../words.js";
import { faceOf, suitOf } from "../poker/cards.js";

/** The faintest shade, as a share of the fullest, so that the side of the centre always shows. */
const FAINTEST = 0.2;

/**
 * @param {string} colour
 * @param {number} [strength]
 */
function tinted(colour, strength = 1) {
  return `color-mix(in srgb, ${colour} calc(${strength.toFixed(2)} * var(--tint)), var(--panel))`;
}

/**
 * @param {HTMLElement} square
 * @param {Cell} cell
 * @param {Grid} block
 */
export function drawCell(square, cell, block) {
  const { key, label, shares, weight, detail, figure, dimmed } = cell;
  const [suit, isClose] = [suitOf(label), isCloseDecision(cell, block.shading)];
  const bands = dimmed
    ? ""
    : block.shading
      ? shade(cell, block.shading)
      : bandsOf(shares, block.legend);
  square.style.backgroundImage = bands && `linear-gradient(to right, ${bands})`;
  square.style.backgroundSize = `100% ${100 * weight}%`;
  const classes = [suit, !weight && "absent", dimmed && "dimmed", isClose && "close"];
  square.className = classes.filter(Boolean).join(" ");
  square.dataset.key = key;
  square.title = detail;
  if (square.textContent !== label + figure) {
    const name = h("span", {}, ...(suit ? faceOf(label) : [label]));
    fill(square, name, figure && h("small", {}, figure));
  }
  const seen = figure ? `${label} ${figure}` : label;
  const spoken = detail.startsWith(seen)
    ? detail
    : `${seen} ${figure === detail ? "" : detail}`.trim();
  square.setAttribute("aria-label", isClose ? `${spoken}, ${say("Close decision")}` : spoken);
  const isSelected = block.paint ? shares[0] * weight > 0 : key === block.selected;
  square.setAttribute("aria-selected", String(isSelected));
}

/**
 * @param {number[]} shares
 * @param {Grid["legend"]} legend
 */
function bandsOf(shares, legend) {
  let edge = 0;
  const bands = shares.map((share, index) => {
    const start = edge;
    edge += 100 * share;
    return `${tinted(legend[index][1])} ${start}% ${edge}%`;
  });
  return edge ? `${bands}, transparent ${edge}%` : "";
}

/**
 * @param {Cell} cell
 * @param {Shading} shading
 */
function shade({ value }, { below, above, reach, centre }) {
  if (value === null || value === centre) return "";
  const share = Math.min(Math.abs(value - centre) / reach, 1);
  const [, colour] = value < centre ? below : above;
  return `${tinted(colour, FAINTEST + (1 - FAINTEST) * share)} 0 100%`;
}

/**
 * @param {Cell} cell
 * @param {Shading | null} shading
 */
function isCloseDecision({ value, dimmed }, shading) {
  return (
    !dimmed &&
    shading !== null &&
    value !== null &&
    Math.abs(value - shading.centre) < shading.close
  );
}

/** @param {Grid} block */
export function legendOf({ legend, shading, cells }) {
  if (!shading) {
    const named = legend.filter(([name]) => name);
    return named.map(([name, colour]) => h("span", {}, swatch(colour, "tint"), name));
  }
  const [[low, lowColour], [high, highColour]] = [shading.below, shading.above];
  const stops = [
    tinted(lowColour),
    `${tinted(lowColour, FAINTEST)} 50%`,
    `${tinted(highColour, FAINTEST)} 50%`,
    tinted(highColour),
  ];
  const ramp = h("span", {
    class: "ramp",
    style: `background: linear-gradient(to right, ${stops})`,
  });
  return [
    h("span", {}, low, ramp, high),
    cells.some((cell) => isCloseDecision(cell, shading)) &&
      h("span", {}, swatch("var(--ink)", "ring"), say("Close decision")),
  ];
}
