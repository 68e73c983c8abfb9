// The ways a document reaches a list: a paste, the file picker, and drag and drop.

import { button, h } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("./form.js").FormActions} FormActions */

// Some phone keyboards paste by inserting text. No typed word is this long.
const SHORTEST_PASTE = 30;
// Chromium's own paste takes a time that grows with the square of the lines.
const LONGEST_NATIVE_PASTE = 10_000;

/**
 * @param {Field} field
 * @param {FormActions} actions
 */
export function filePicker(field, actions) {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) actions.open(field.name, picker.files[0]);
    picker.value = "";
  });
  const name = say("Open a file: {label}", { label: field.label });
  return h(
    "span",
    { class: "aside" },
    picker,
    button(say("Open a file"), () => picker.click(), { class: "link", "aria-label": name }),
  );
}

/**
 * @param {HTMLElement} zone
 * @param {Field} field
 * @param {FormActions} actions
 */
export function takeDocuments(zone, field, actions) {
  zone.addEventListener("beforeinput", ({ inputType, data }) => {
    if (!/^insertFrom/.test(inputType) && (data?.length ?? 0) < SHORTEST_PASTE) return;
    actions.edit({ kind: "paste", field: field.name, text: data });
  });
  zone.addEventListener("paste", (event) => {
    const [box, file] = [event.target, event.clipboardData?.files[0]];
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    // A spreadsheet offers a picture of the cells as well as their text.
    if (file && !file.type.startsWith("image/")) {
      event.preventDefault();
      actions.open(field.name, file);
    } else if (
      box instanceof HTMLTextAreaElement &&
      (box.readOnly || text.length > LONGEST_NATIVE_PASTE)
    ) {
      event.preventDefault();
      const kept = box.readOnly ? "" : box.value;
      actions.edit({ kind: "paste", field: field.name, text });
      actions.type(
        field.name,
        kept.slice(0, box.selectionStart) + text + kept.slice(box.selectionEnd),
      );
    }
  });
  zone.addEventListener("dragover", (event) => zone.classList.toggle("dropping", hasFiles(event)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (event.dataTransfer?.files[0]) actions.open(field.name, event.dataTransfer.files[0]);
  });
}

/** @param {DragEvent} event */
function hasFiles(event) {
  return Boolean(event.dataTransfer?.types.includes("Files"));
}

// A file dropped beside its field must not replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
}
