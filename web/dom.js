// Making elements. Strings only ever become text nodes, so users' text cannot become markup.

/** @typedef {Node | string | null | undefined | false} Child */

/** @type {WeakMap<EventTarget, Record<string, EventListener>>} so that `patch` can swap them */
const listeners = new WeakMap();
const CONTROLS = "button, select";

/**
 * An element. `onclick` and the like are listeners; a false or missing attribute is left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  /** @type {Record<string, EventListener>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      own[name.slice(2)] = /** @type {EventListener} */ (value);
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  listen(element, own);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, EventListener>} own
 */
function listen(element, own) {
  listeners.set(element, own);
  for (const type of Object.keys(own)) element.addEventListener(type, dispatch);
}

/**
 * @this {Element}
 * @param {Event} event
 */
function dispatch(event) {
  listeners.get(this)?.[event.type]?.call(this, event);
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Like `fill`, but the keyboard's focus passes to the control that takes the focused one's place.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  keepingFocus(element, () => fill(element, ...children));
}

/**
 * Like `refill`, but the elements already there are changed to match `children`, which are thrown
 * away. So a button that is redrawn while a finger is on it still gets the tap.
 * @param {Element} element
 * @param {...Child} children
 */
export function patch(element, ...children) {
  keepingFocus(element, () => matchChildren(element, h("div", {}, ...children)));
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function matchChildren(element, model) {
  const [present, wanted] = [[...element.childNodes], [...model.childNodes]];
  for (const [index, node] of wanted.entries()) {
    const old = present[index];
    if (!old) element.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) match(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function match(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  listen(element, listeners.get(model) ?? {});
  const chosen = model instanceof HTMLSelectElement ? model.selectedIndex : 0;
  matchChildren(element, model);
  if (element instanceof HTMLSelectElement) element.selectedIndex = chosen;
}

/**
 * @param {Element} element
 * @param {() => void} redraw
 */
function keepingFocus(element, redraw) {
  const controls = () => [...element.querySelectorAll(CONTROLS)];
  const place = controls().indexOf(/** @type {Element} */ (document.activeElement));
  redraw();
  if (place < 0 || element.contains(document.activeElement)) return;
  const heir = controls()[place] ?? controls().at(-1);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sets an element's text, and hides it while it has none.
 * @param {HTMLElement} element
 * @param {string | null | undefined} text
 */
export function setText(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
  element.hidden = !text;
}

/**
 * @param {string | null} colour
 * @param {string} [shape]
 */
export function swatch(colour, shape = "square") {
  return colour ? h("span", { class: `swatch ${shape}`, style: `color: ${colour}` }) : null;
}
