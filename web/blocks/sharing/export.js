// Getting things out of the page: the clipboard and downloads.

import { h } from "../../dom.js";
import { toast } from "../../shell/toast.js";
import { say } from "../../words.js";

/**
 * Call it straight from a tap, even if the text comes later: Safari allows copying only then.
 * @param {string | Promise<string>} text
 * @param {string} [confirmation]
 */
export async function copy(text, confirmation = say("Copied.")) {
  try {
    if (typeof text === "string" || !window.ClipboardItem) {
      await navigator.clipboard.writeText(await text);
    } else {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    toast(confirmation);
  } catch {
    toast(copyBySelection(await text) ? confirmation : say("The browser did not allow copying."));
  }
}

/**
 * Plain http has no clipboard interface.
 * @param {string} text
 */
function copyBySelection(text) {
  const [box, focused] = [
    h("textarea", { class: "unseen", readonly: true }, text),
    document.activeElement,
  ];
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
