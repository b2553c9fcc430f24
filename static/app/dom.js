/** Small, typed ways to reach the page's elements. */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const button = (id) => /** @type {HTMLButtonElement} */ (element(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
export const canvas = (id) => /** @type {HTMLCanvasElement} */ (element(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {HTMLCanvasElement} surface */
export const contextOf = (surface) => /** @type {CanvasRenderingContext2D} */ (surface.getContext("2d"));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Listen to the radio buttons called `name`. Returns a function that checks one of them.
 * @param {string} name
 * @param {(value: string) => void} onChoose
 */
export function radios(name, onChoose) {
  const group = /** @type {HTMLInputElement[]} */ (all(`input[name="${name}"]`));
  for (const radio of group) radio.onchange = () => onChoose(radio.value);
  return (/** @type {string} */ value) => {
    for (const radio of group) radio.checked = radio.value === value;
  };
}

/** @param {string} id of a symbol in a sprite */
export function icon(id) {
  const holder = create("template", { innerHTML: `<svg><use href="#${id}"/></svg>` });
  return holder.content;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export const isMenuOpen = () => all(":popover-open").length > 0;

export function closeMenus() {
  for (const menu of all(":popover-open")) menu.hidePopover();
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
