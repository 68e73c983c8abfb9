// A picture of a table: the seats round it, with stacks, bets, actions and the button.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { redrawn } from "../text.js";
import { dealt, rich } from "./cards.js";

/**
 * @param {Actions} actions
 * @returns {Widget<PokerTable>}
 */
export function pokertable(actions) {
  return redrawn((table) => {
    const count = table.seats.length;
    const places = placesFor(count);
    const seats = table.seats.map((_, index) =>
      seat(table, index, places[(index - (table.hero ?? 0) + count) % count], actions),
    );
    const middle = h(
      "div",
      { class: "middle" },
      table.board.length > 0 && dealt(table.board, 5),
      ...table.middle.map((line) => h("p", {}, ...rich(line))),
    );
    const style = `--seat: ${count > 8 ? 19.6 : count > 3 ? 22 : 28}%`;
    return [
      h(
        "div",
        { class: "felt", role: "group", "aria-label": say("The table"), style },
        middle,
        ...seats,
      ),
    ];
  });
}

/**
 * Where the seats stand, clockwise from the middle of the bottom: a side, and how far across.
 * They stand in three rows, not on an oval, so that ten of them cannot overlap on a phone.
 * @param {number} count
 * @returns {[string, number][]}
 */
function placesFor(count) {
  const hasEnds = count > 3;
  const hasCorners = count > 6;
  const onTop = count - 1 - (hasEnds ? 2 : 0) - (hasCorners ? 2 : 0);
  const pitch = [0, 0, 44, 27, 22, 20][onTop] ?? 100 / onTop;
  /** @type {[string, number][]} */
  const places = [["bottom", 50]];
  if (hasCorners) places.push(["bottom", 23]);
  if (hasEnds) places.push(["left", 0]);
  for (let place = 0; place < onTop; place++)
    places.push(["top", 50 + pitch * (place - (onTop - 1) / 2)]);
  if (hasEnds) places.push(["right", 100]);
  if (hasCorners) places.push(["bottom", 77]);
  return places;
}

/**
 * @param {PokerTable} table
 * @param {number} index
 * @param {[string, number]} place
 * @param {Actions} actions
 */
function seat(table, index, [side, across], actions) {
  const { name, stack, bet, bounty, action, colour, cards, folded, command } = table.seats[index];
  const [isHero, isToAct] = [index === table.hero, index === table.to_act];
  const plate = h(
    command ? "button" : "div",
    {
      class: "plate",
      title: name,
      "aria-current": isToAct && "true",
      ...(command && { type: "button", onclick: () => actions.run(command) }),
    },
    h("span", { class: "name" }, name),
    isHero && h("span", { class: "you" }, say("You")),
    index === table.button &&
      h("span", { class: "dealer", role: "img", "aria-label": say("Button") }),
    h("span", { class: "stack" }, stack),
    bounty && h("span", { class: "bounty" }, icon(say("Bounty")), bounty),
    h(
      "span",
      { class: "move", style: colour && `--colour: ${colour}` },
      action || (isToAct && say("To act")),
    ),
  );
  const front = h(
    "div",
    { class: "front" },
    cards.length > 0 && dealt(cards),
    bet && h("span", { class: "bet" }, icon(say("Bet")), bet),
  );
  const classes = ["seat", side, isHero && "hero", folded && "folded"].filter(Boolean).join(" ");
  return h(
    "div",
    { class: classes, "data-seat": index, style: `--across: ${across}%` },
    plate,
    front,
  );
}

/** @param {string} name */
function icon(name) {
  return h("span", { class: "icon", role: "img", "aria-label": name, title: name });
}
