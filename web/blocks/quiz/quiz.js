// A quiz's question or answer, with its buttons under the thumb.

import { h, patch, setText } from "../../dom.js";
import { recordAnswer } from "../../quiz/progress.js";
import { commandButton } from "../controls/command-button.js";

/**
 * @param {Actions} actions
 * @param {ListMaker} listIn
 * @returns {Widget<Quiz>}
 */
export function quiz(actions, listIn) {
  const score = h("p", { class: "score" });
  const [members, moves] = [h("div", { class: "blocks" }), h("div", { class: "moves" })];
  const element = h("section", {}, score, members, moves);
  const list = listIn(members);
  document.body.classList.add("quizzing");
  let step = "";
  let isWaiting = false;
  /** @type {Block[]} */
  let ahead = [];

  /** Only the first tap on a step counts. @param {Command} command */
  function run(command) {
    if (isWaiting) return;
    isWaiting = true;
    if (command.outcome) recordAnswer(command.outcome);
    actions.run(command);
    if (ahead.length) actions.preview?.(ahead);
  }

  // The second tap of a double tap would land on the next step's button.
  const ignoreSecondTap = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1) event.stopPropagation();
  };
  moves.addEventListener("click", ignoreSecondTap, { capture: true });

  return {
    element,
    update(block) {
      if (block.step !== step && (isWaiting || !step)) showFromTop(element, Boolean(step));
      [step, ahead, isWaiting] = [block.step, block.ahead, false];
      element.dataset.verdict = block.is_right === null ? "" : block.is_right ? "right" : "miss";
      setText(score, block.score.join(" · "));
      list.draw(block.blocks);
      patch(moves, ...block.buttons.map((choice) => commandButton(choice, { ...actions, run })));
    },
    remove() {
      document.body.classList.remove("quizzing");
      list.draw([]);
    },
  };
}

/**
 * Once the page has been laid out, brings the headline back and the table above the buttons.
 * @param {HTMLElement} element
 * @param {boolean} isUnderWay before the first tap, the top of the page stays in view if it is
 */
function showFromTop(element, isUnderWay) {
  requestAnimationFrame(() => {
    const results = element.parentElement;
    if (!results) return;
    const isAbove = results.getBoundingClientRect().top < 0;
    const isCutOff = element.getBoundingClientRect().bottom > innerHeight;
    if (isAbove || (isUnderWay && isCutOff)) results.scrollIntoView({ block: "start" });
  });
}
