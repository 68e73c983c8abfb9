// Opens whatever the address names, at the start and on Back, Forward or a new link.

import { showLinkProblems } from "../shell/frame.js";
import { say } from "../words.js";
import { draftOf } from "./drafts.js";
import { LinkError, readLink, toolOf } from "./link.js";
import { isSameScenario } from "./scenario.js";

/**
 * @param {import("./workspace.js").Workspace} workspace
 * @param {number} textLimit
 */
export async function route(workspace, textLimit) {
  const { hash } = location;
  workspace.address.forget();
  const named = workspace.toolNamed(toolOf(hash));
  const tool = named ?? workspace.tools[0];
  let state = draftOf(tool);
  /** @type {string[]} */
  const problems = [];
  if (!named && toolOf(hash)) {
    problems.push(
      say("This link names a tool that does not exist: {name}.", {
        name: toolOf(hash).slice(0, 40),
      }),
    );
  } else if (named && /\?./.test(hash)) {
    try {
      const link = await readLink(hash, textLimit);
      const unknown = Object.keys(link.fields).filter(
        (name) => !tool.fields.some((field) => field.name === name),
      );
      if (unknown.length) {
        problems.push(
          say("Ignored, because this tool has no such field: {names}.", {
            names: unknown.join(", ").slice(0, 200),
          }),
        );
      }
      // The draft also has the texts of hidden fields, which a reload must not lose.
      const isDraft = isSameScenario(tool, link.fields, state.fields);
      state = { ...link, fields: isDraft ? { ...state.fields, ...link.fields } : link.fields };
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      problems.push(`${error.message} ${say("What you see is not from that link.")}`);
    }
  }
  if (hash !== location.hash) return;
  workspace.visit(state, problems.length > 0 || /\?./.test(hash));
  showLinkProblems(problems);
}
