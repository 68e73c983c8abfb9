// What was wrong with the link that was opened. It stands above the form and the answer.

import { byId, fill, h } from "../dom.js";
import { say } from "../words.js";

/** @param {import("../state/store.js").Store} store */
export function showLinkProblems({ problems, draft }) {
  const texts = problems.map(describe);
  if (draft.isDoubtful) {
    texts.push(
      say(
        "This link was cut short or edited after it was made. Check its last values, or ask for it again.",
      ),
    );
  }
  const element = byId("link-notice");
  if (element.textContent === texts.join("")) return;
  fill(element, ...texts.map((text) => h("p", { class: "notice warning", role: "alert" }, text)));
  if (texts.length) scrollTo(0, 0);
}

/** @param {Problem} problem */
function describe({ code, names = "" }) {
  if (code === "unknown tool") {
    return say("This link names a tool that does not exist: {name}.", { name: names });
  }
  if (code === "unknown fields") {
    return say("Ignored, because this tool has no such field: {names}.", { names });
  }
  const cause =
    code === "cut"
      ? say("This link is cut short or damaged. Ask for it again, and copy all of it.")
      : say("This link unpacks to more than the limit of 8 MB a field.");
  return `${cause} ${say("What you see is not from that link.")}`;
}
