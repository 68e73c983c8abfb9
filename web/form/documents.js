// The ways a document reaches a list: a paste, the file picker, and drag and drop.

import { button, h } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("./form.js").FormActions} FormActions */

// Some phone keyboards paste by inserting text. No typed word is this long.
const SHORTEST_PASTE = 30;

/**
 * @param {Field} field
 * @param {FormActions} actions
 */
export function filePicker(field, actions) {
  const picker = h("input", { type: "file", multiple: field.read_files, hidden: true });
  picker.addEventListener("change", () => {
    actions.open(field.name, [...(picker.files ?? [])]);
    picker.value = "";
  });
  const { label } = field;
  const [text, name] = field.read_files
    ? [say("Open files"), say("Open files: {label}", { label })]
    : [say("Open a file"), say("Open a file: {label}", { label })];
  return h(
    "span",
    { class: "aside" },
    picker,
    button(text, () => picker.click(), { class: "link", "aria-label": name }),
  );
}

/**
 * @param {HTMLElement} zone
 * @param {Field} field
 * @param {FormActions} actions
 */
export function takeDocuments(zone, field, actions) {
  /**
   * Chromium's own paste takes a time that grows with the square of the lines.
   * @param {Event} event
   * @param {string} pasted
   */
  const insert = (event, pasted) => {
    const [box, text] = [event.target, pasted.replace(/\r\n?/g, "\n")];
    if (!(box instanceof HTMLTextAreaElement) || !text) return;
    event.preventDefault();
    const kept = box.readOnly ? "" : box.value;
    const start = kept.slice(0, box.selectionStart) + text;
    actions.paste(field.name, start + kept.slice(box.selectionEnd), text);
    box.setSelectionRange(start.length, start.length);
  };
  zone.addEventListener("beforeinput", (event) => {
    const { inputType, data, cancelable } = event;
    const isPaste = inputType === "insertFromPaste" || (data?.length ?? 0) >= SHORTEST_PASTE;
    if (isPaste && cancelable && inputType !== "insertFromDrop") insert(event, data ?? "");
  });
  zone.addEventListener("input", (event) => {
    const { target, inputType } = /** @type {InputEvent} */ (event);
    if (inputType !== "insertFromDrop" || !(target instanceof HTMLTextAreaElement)) return;
    actions.paste(field.name, target.value, "");
  });
  zone.addEventListener("paste", (event) => {
    // A spreadsheet offers a picture of the cells as well as their text.
    const files = [...(event.clipboardData?.files ?? [])].filter(
      ({ type }) => !type.startsWith("image/"),
    );
    if (!files.length) return insert(event, event.clipboardData?.getData("text/plain") ?? "");
    event.preventDefault();
    actions.open(field.name, files);
  });
  zone.addEventListener("dragover", (event) => zone.classList.toggle("dropping", hasFiles(event)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("dropping");
    actions.open(field.name, await droppedFiles(event));
  });
}

/**
 * Files that are dropped on a tool's page, but not on a list.
 * @param {(files: File[]) => void} open
 */
export function takeStrayDrops(open) {
  addEventListener("drop", async (event) => {
    const isTaken = event.target instanceof Element && event.target.closest(".field:has(textarea)");
    if (hasFiles(event) && !isTaken) open(await droppedFiles(event));
  });
}

/**
 * With those inside any folders, less the hidden ones.
 * @param {DragEvent} event
 * @returns {Promise<File[]>}
 */
export async function droppedFiles({ dataTransfer }) {
  const entries = [...(dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...(dataTransfer?.files ?? [])];
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * @param {FileSystemEntry | null} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => file.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

/** @param {DragEvent} event */
function hasFiles(event) {
  return Boolean(event.dataTransfer?.types.includes("Files"));
}

// A file dropped beside its field must not replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
}
