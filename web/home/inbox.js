// The box that takes any paste or file, and holds it until Python has said which tool it is for.

import { toBase64 } from "../bytes.js";
import { button, byId, fill, h, setText } from "../dom.js";
import { droppedFiles } from "../form/documents.js";
import { toast } from "../shell/toast.js";
import { isExport } from "../state/collections.js";
import { language, say, worded } from "../words.js";
import { recallHeld, rememberHeld } from "./held.js";

/** @typedef {import("./held.js").Held} Held */

// A longer text would make the box slow, so it is held like a file.
const LONGEST_SHOWN = 10_000;
const OWN_LINK = /^\s*https?:\S*(#\/\w+(?:\?\S*)?)\s*$/;
/** @type {Held} */
const EMPTY = { text: "", files: [], isSent: false };

export class Inbox {
  #app;
  #held = EMPTY;
  /** @type {(() => string) | null} */
  #refusal = null;
  #isSaved = true;
  #element = h("div", { id: "inbox" });
  #box = h("textarea", { id: "anything", rows: 4, spellcheck: "false", autocapitalize: "off" });
  #summary = h("div", { class: "held" });
  #outcome = h("p", { class: "outcome", role: "status" });

  /** @param {HomeHost} app */
  constructor(app) {
    this.#app = app;
    this.#listen();
    recallHeld().then((held) => {
      if (held && this.#held === EMPTY) this.#hold(held);
    });
  }

  draw() {
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => {
      this.#sendFiles(picker.files);
      picker.value = "";
    };
    this.#box.placeholder = say("A hand history, stacks, prizes, a board or AK vs QQ");
    fill(
      this.#element,
      h("label", { for: "anything" }, say("Paste anything, or drop files here")),
      this.#box,
      this.#summary,
      h(
        "div",
        { class: "choices" },
        button(say("Open in the right tool"), () => this.#send(), { class: "primary" }),
        button(say("Choose files"), () => picker.click()),
        picker,
        button(say("Saved and import"), () => this.#app.openSaved(), { class: "link" }),
      ),
      this.#outcome,
    );
    this.#show();
    return this.#element;
  }

  #listen() {
    const [box, home] = [this.#box, byId("home")];
    box.addEventListener("input", (event) => {
      const isPaste = /** @type {InputEvent} */ (event).inputType?.startsWith("insertFrom");
      const isWhole = !this.#held.text.trim();
      this.#hold({ ...EMPTY, text: box.value, isSent: Boolean(isPaste) && isWhole });
    });
    box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#send();
    });
    // A paste counts wherever on the home page the keyboard's focus is.
    addEventListener("paste", (event) => {
      if (home.hidden || !event.clipboardData) return;
      const { files } = event.clipboardData;
      const text = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
      const [before, after] = [
        box.value.slice(0, box.selectionStart),
        box.value.slice(box.selectionEnd),
      ];
      const joinsTyping = Boolean((before + after).trim());
      if (joinsTyping && event.target === box && text && text.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      // A spreadsheet offers a picture of the cells as well as their text.
      if (files.length && !(text && files[0].type.startsWith("image/"))) this.#sendFiles(files);
      else if (text) this.#hold({ ...EMPTY, text: before + text + after, isSent: !joinsTyping });
    });
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (home.hidden || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        this.#element.classList.toggle("dropping", type === "dragover");
        if (type === "drop") droppedFiles(event).then((files) => this.#sendFiles(files));
      });
    }
  }

  #send() {
    if (this.#held.text.trim() || this.#held.files.length)
      this.#hold({ ...this.#held, isSent: true });
    else this.#box.focus();
  }

  /** @param {FileList | File[] | null} files */
  #sendFiles(files) {
    if (files?.length) this.#hold({ text: this.#held.text, files: [...files], isSent: true });
  }

  /**
   * @param {Held} held
   * @param {(() => string) | null} [refusal]
   */
  #hold(held, refusal = null) {
    [this.#held, this.#refusal] = [held, refusal];
    this.#show();
    this.#element.removeAttribute("data-saved");
    rememberHeld(held).then((isSaved) => {
      if (held !== this.#held) return;
      this.#isSaved = isSaved;
      this.#element.toggleAttribute("data-saved", isSaved);
      this.#show();
    });
    if (held.isSent) this.#deliver(held);
  }

  #show() {
    const { text, files, isSent } = this.#held;
    const isLong = text.length > LONGEST_SHOWN;
    if (!isLong && this.#box.value !== text) this.#box.value = text;
    this.#box.hidden = isLong || files.length > 0;
    this.#summary.hidden = !this.#box.hidden;
    const about =
      files.length > 1
        ? say("{count} files", { count: files.length })
        : (files[0]?.name ?? say("A pasted text of {count} characters", { count: text.length }));
    const remove = () => {
      this.#hold({ ...EMPTY, text: files.length ? text : "" });
      this.#box.focus();
    };
    fill(this.#summary, h("span", {}, about), button(say("Take it out"), remove));
    const waiting = this.#isSaved
      ? say("The right tool opens as soon as Python is ready.")
      : say("The right tool opens as soon as Python is ready. Do not reload: this was not saved.");
    setText(this.#outcome, this.#refusal?.() ?? (isSent ? waiting : ""));
    this.#outcome.classList.toggle("refused", Boolean(this.#refusal));
  }

  /** @param {Held} held */
  async #deliver(held) {
    const { text, files } = held;
    const link = files.length ? null : OWN_LINK.exec(text);
    if (link) {
      this.#hold({ ...EMPTY });
      location.hash = link[1];
      return;
    }
    const file = files[0] ?? new Blob([text]);
    if (await isExport(file)) {
      this.#hold({ ...EMPTY, text: files.length ? text : "" });
      return this.#app.openSaved(file);
    }
    const reply = await this.#ask(held).catch(() => null);
    if (held !== this.#held) return;
    const [first, other] = reply?.destinations ?? [];
    const unsent = { ...held, isSent: false };
    // Someone who has meanwhile opened a tool is not pulled out of it.
    if (first && byId("home").hidden) return this.#hold(unsent);
    const unread = () => say("This could not be read. Try it again.");
    if (!first) return this.#hold(unsent, () => worded(reply?.error?.wording ?? unread));
    /** @param {Destination} destination */
    const open = ({ tool, field }) => this.#app.receive(tool, field, files.length ? files : text);
    await open(first);
    if (held === this.#held) this.#hold({ ...EMPTY, text: files.length ? text : "" });
    if (other && other.tool !== first.tool) this.#offer(other, () => open(other));
  }

  /** @param {Held} held */
  async #ask({ text, files }) {
    const { engine, site } = this.#app;
    if (!files.length) return engine.ask("destination", { text: text.slice(0, site.textLimit) });
    const bytes = await toBase64(files[0].slice(0, site.fileLimit + 1));
    return engine.ask("destination", { bytes, count: files.length });
  }

  /**
   * @param {Destination} other
   * @param {() => void} act
   */
  #offer(other, act) {
    const title = () =>
      this.#app.site.tools[language].find(({ name }) => name === other.tool)?.title ?? "";
    toast(() => say("This could also go to another tool."), { label: title, act, isPassing: true });
  }
}
