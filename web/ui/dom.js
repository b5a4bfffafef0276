// Building elements. Text goes in as text, so no name or label is ever read as markup.

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "onfocus", "onsubmit"]);

/**
 * A child that is left out becomes empty text, so that its neighbours keep their places.
 * @param {Children[]} children
 * @returns {Node[]}
 */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodesOf(child);
    return child instanceof Node ? child : new Text(child || child === 0 ? String(child) : "");
  });
}

/**
 * @template {Element & ElementCSSInlineStyle} T
 * @param {T} element
 * @param {Record<string, any>} attributes Those among HANDLERS listen, and `style` is an object.
 * @param {Children[]} children
 */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} attributes
 * @param {Children[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return built(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Record<string, any>, ...children: Children[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Makes an element's children look like these, and keeps every node that it can. So drawing again
 * loses no focus, no scrolling and no click that has begun.
 *
 * Nodes are paired by their place. The items of a list that can change by itself have a `data-key`
 * and are paired by that, or a click that began on one item could end as a click on another.
 * @template {Element} T
 * @param {T} element
 * @param {Children[]} children
 */
export function patch(element, ...children) {
  const wanted = nodesOf(children);
  const [keyed, keys] = [new Map(), new Set(wanted.map(keyOf))];
  for (const old of [...element.children].filter(keyOf))
    if (keys.has(keyOf(old))) keyed.set(keyOf(old), old);
    else old.remove();
  for (const [index, node] of wanted.entries()) {
    const here = element.childNodes[index] ?? null;
    const old = keyOf(node) || keyOf(here) ? keyed.get(keyOf(node)) : here;
    if (!old || old !== here) element.insertBefore(old ?? node, here);
    if (!old) continue;
    if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element)
      assimilate(/** @type {any} */ (old), /** @type {any} */ (node));
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
  for (const old of [...element.childNodes].slice(wanted.length)) old.remove();
  return element;
}

/** @param {Node | null} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @type {(old: HTMLInputElement, model: HTMLInputElement) => void} Any element, with its fields. */
function assimilate(old, model) {
  const { value, checked } = model;
  const isNewText = old.getAttribute("value") !== model.getAttribute("value");
  for (const name of new Set([...old.getAttributeNames(), ...model.getAttributeNames()])) {
    const wanted = model.getAttribute(name);
    if (name === "open" || wanted === old.getAttribute(name)) continue;
    if (name === "style") old.style.cssText = model.style.cssText;
    else if (wanted === null) old.removeAttribute(name);
    else old.setAttribute(name, wanted);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: model[name] });
  patch(old, [...model.childNodes]);
  if (old.nodeName === "SELECT" || (old.nodeName === "INPUT" && isNewText)) old.value = value;
  if (old.type === "checkbox") old.checked = checked;
}

/** @type {(label: Children, action: () => unknown, attributes?: Record<string, any>) => HTMLElement} */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: () => void action(), ...attributes }, label);
}

/** @type {(headings: Children[], rows: HTMLElement[], name?: string) => HTMLElement} */
export function table(headings, rows, name = "") {
  const cells = headings.map((text) => h("th", {}, text));
  return h("table", { class: name }, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/** @type {(cells: Children[], attributes?: Record<string, any>) => HTMLElement} */
export function row(cells, attributes = {}) {
  const filled = cells.map((cell) => h("td", {}, cell));
  return h("tr", attributes, filled);
}

/** @type {(label: string, options: [string | number, string][], value: string | number, change: (value: string) => unknown) => HTMLElement} */
export function select(label, options, value, change) {
  const items = options.map(([each, words]) =>
    h("option", { value: each, selected: String(each) === String(value) }, words),
  );
  const onchange = (/** @type {any} */ event) => void change(event.target.value);
  return h(
    "label",
    {},
    h("span", {}, label),
    h("select", { "aria-label": label, onchange }, items),
  );
}

/**
 * Scrolls a list to its current item. `scrollIntoView` would drag the whole page along.
 * @param {Element | null} list It must be positioned.
 */
export function revealCurrent(list) {
  const item = list?.querySelector("[aria-current]");
  if (!list || !(item instanceof HTMLElement)) return;
  list.scrollTo(item.offsetLeft - list.clientWidth / 2, item.offsetTop - list.clientHeight / 2);
}

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
