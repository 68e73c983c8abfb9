// Drafts as web storage holds them, in today's format and in those of earlier releases.

import { inherited, RETIRED } from "./retired.js";
import { filled } from "./scenario.js";

/** @typedef {Draft & { held: Texts }} Packed a draft whose long texts are in the database */
/** @typedef {{ own: Packed | null, open: Packed | null, earlier: Packed[] }} Stored */
/** @typedef {import("./storage.js").WebStorage} WebStorage */
/** @typedef {import("./storage.js").Area} Area */

/**
 * @param {WebStorage} storage
 * @param {Area} area
 * @param {string} tool
 * @returns {Stored | null}
 */
export function readDrafts(storage, area, tool) {
  const stored = /** @type {Partial<Stored> | null} */ (storage.read(area, `draft:${tool}`));
  if (!stored) return format1(storage, area, tool);
  const earlier = Array.isArray(stored.earlier) ? stored.earlier : [];
  return {
    own: checked(stored.own),
    open: checked(stored.open),
    earlier: earlier.map(checked).filter((draft) => draft !== null),
  };
}

/**
 * Moves each retired tool's drafts to its heir. Where both have some, the later input stays the
 * user's own and the other joins the earlier ones. A tab keeps what it was showing.
 * @param {WebStorage} storage
 */
export function migrateDrafts(storage) {
  const place = /** @type {Texts | null} */ (storage.read("sessionStorage", "place"));
  for (const [tool, { heir }] of RETIRED) {
    for (const area of /** @type {const} */ (["sessionStorage", "localStorage"])) {
      const [old, present] = [tool, heir].map((name) => readDrafts(storage, area, name));
      if (!old) continue;
      /** @param {Packed} draft */
      const moved = (draft) => ({ ...draft, fields: inherited(tool, draft.fields) });
      const [own, open] = [old.own, old.open].map((draft) => draft && moved(draft));
      const isLater = own && (!present?.own || (own.time ?? 0) > (present.own.time ?? 0));
      const isShown = area === "sessionStorage" && place?.tool === tool;
      const [kept, other] =
        !present || isLater || isShown ? [{ own, open }, present] : [present, { own, open }];
      const earlier = [other?.own, other?.open, ...(present?.earlier ?? [])]
        .concat(old.earlier.map(moved))
        .filter((draft) => draft && draft.source !== "example");
      if (storage.write(area, `draft:${heir}`, { ...kept, earlier })) {
        storage.remove(area, `draft:${tool}`);
      }
    }
  }
}

/**
 * The same for drafts with the same texts.
 * @param {Packed | null} draft
 */
export function signatureOf(draft) {
  return draft ? JSON.stringify(Object.entries({ ...draft.fields, ...draft.held }).sort()) : "";
}

/**
 * Format 1 had one draft, `{ tool, fields, focus }`. A tab's might be somebody's link.
 * @param {WebStorage} storage
 * @param {Area} area
 * @param {string} tool
 * @returns {Stored | null}
 */
function format1(storage, area, tool) {
  const name = `draft:${tool}`;
  const [own, shown] = [storage.read("localStorage", name, 1), storage.read(area, name, 1)].map(
    checked,
  );
  if (!shown || storage.read("localStorage", name)) return null;
  const isOther = signatureOf(shown) !== signatureOf(own);
  return { own, open: isOther ? { ...shown, source: "link" } : null, earlier: [] };
}

/**
 * What was stored may have been damaged.
 * @param {unknown} value
 * @returns {Packed | null}
 */
function checked(value) {
  const draft = /** @type {Partial<Packed> | null | undefined} */ (value);
  if (!draft?.fields) return null;
  const { fields, held, focus, unread } = draft;
  const texts = { fields: filled(fields), held: filled(held), focus: filled(focus) };
  return { source: "own", ...draft, ...texts, unread: Array.isArray(unread) ? unread : [] };
}
