// What the user does to the library: adding files, exporting it and clearing it.

import { h } from "../dom.js";
import { toast } from "../shell/toast.js";
import { isBorrowed } from "../state/origins.js";
import { say } from "../words.js";

/** @typedef {import("../app.js").App} App */

const SHOWN = { library: "yes", tournament: "" };
/** More than this is no night's play, and goes to the library without being asked. */
const MOST_FOR_THE_FORM = { files: 30, bytes: 5e6 };
const PACKING = 10;

/** @param {Blob} file */
async function isLibraryExport(file) {
  const start = await file
    .slice(0, 30)
    .text()
    .catch(() => "");
  return start.startsWith('{"stackwise_library"');
}

/**
 * @param {App} app
 * @param {File[]} files
 */
export async function isForLibrary({ store }, files) {
  const bytes = files.reduce(
    (sum, { name, size }) => sum + size * (/\.zip$/i.test(name) ? PACKING : 1),
    0,
  );
  const isMany = files.length > MOST_FOR_THE_FORM.files || bytes > MOST_FOR_THE_FORM.bytes;
  return isMany || store.scenario.fields.library === SHOWN.library || isLibraryExport(files[0]);
}

/**
 * @param {App} app
 * @param {File[]} files
 */
export async function addToLibrary(app, files) {
  /** @param {File} file */
  const parcelsOf = async (file) => {
    const isExport = await isLibraryExport(file);
    const blobs = isExport ? await (await import("./export.js")).partsOf(file) : [file];
    return blobs.map((blob) => ({ name: file.name, blob, about: { is_export: isExport } }));
  };
  deliver(app, (await Promise.all(files.map(parcelsOf))).flat(), SHOWN);
}

/**
 * @param {App} app
 * @param {LibraryCommand} command
 */
export function runLibraryCommand(app, { action, about = {}, field, fields }) {
  if (action === "export") return exportLibrary();
  if (action === "clear")
    return askToClear(app, () => say("Remove every hand, verdict and prize of your library?"));
  if (action === "files" || action === "folder") return choose(app, action === "folder");
  const blob = new Blob([app.store.draft.fields[field ?? ""] ?? ""]);
  const act = () => deliver(app, [{ name: "", blob, about }], fields ?? {});
  if (action === "add") return act();
  toast(() => say("Remove this tournament from your library?"), {
    label: () => say("Remove"),
    act,
  });
}

/**
 * After the form's hands have been removed from the device.
 * @param {App} app
 */
export async function offerToClear(app) {
  const { isEmpty } = await import("../runtime/library.js");
  if (await isEmpty().catch(() => true)) return;
  askToClear(app, () => say("Your library also has hands on this device. Remove them too?"));
}

/**
 * @param {App} app
 * @param {Parcel[]} parcels
 * @param {Texts} fields
 */
async function deliver({ engine, store }, parcels, fields) {
  engine.deliver(parcels);
  if (store.tool?.fields.some(({ name }) => name === "library")) store.change({ fields });
  const { clearingWarning, isWarningDue } = await import("../saved/keeping.js");
  if (await isWarningDue("persist"))
    toast(clearingWarning, { label: () => say("Export"), act: exportLibrary, isPassing: true });
}

/**
 * @param {App} app
 * @param {boolean} isFolder
 */
function choose(app, isFolder) {
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.webkitdirectory = isFolder;
  picker.oncancel = () => picker.remove();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    addToLibrary(
      app,
      files.filter(({ webkitRelativePath }) => !webkitRelativePath.includes("/.")),
    );
    picker.remove();
  };
  document.body.append(picker);
  picker.click();
}

async function exportLibrary() {
  try {
    await (await import("./export.js")).downloadLibrary();
  } catch {
    toast(() => say("The library cannot be read: the browser's storage is blocked or damaged."));
  }
}

/**
 * @param {App} app
 * @param {Phrase} question
 */
function askToClear(app, question) {
  const act = async () => {
    app.engine.forget();
    await app.engine.clearLibrary();
    // The form may still hold hands that went into the library.
    const { tool, draft } = app.store;
    const own = (tool?.fields ?? []).filter((it) => it.private && !isBorrowed(draft, it.name));
    app.store.change({ fields: Object.fromEntries(own.map(({ name }) => [name, ""])) });
  };
  toast(question, { label: () => say("Clear the library"), act });
}
