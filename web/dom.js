// Building elements. Text goes in as text, so no name or label is ever read as markup.

/**
 * @template {Element & ElementCSSInlineStyle} T
 * @param {T} element
 * @param {Record<string, any>} attributes `on...` are listeners, and `style` is an object.
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. Once the page is drawn again, the keyboard goes back to whichever
 * element has the `data-key` of the one that it was on.
 * @template {Element} T
 * @param {T} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const active = document.activeElement;
  const key = active?.getAttribute("data-key");
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  if (key && active !== document.activeElement) {
    queueMicrotask(() => {
      const again = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (again instanceof HTMLElement || again instanceof SVGElement)
        again.focus({ preventScroll: true });
    });
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, any>} attributes
 */
export function button(label, action, attributes = {}) {
  const key = typeof label === "string" ? label : null;
  return h(
    "button",
    { type: "button", "data-key": key, onclick: () => action(), ...attributes },
    label,
  );
}

/**
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} name
 */
export function table(headings, rows, name = "") {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((text) => h("th", {}, text)),
    ),
  );
  return h("table", { class: name }, head, h("tbody", {}, rows));
}

/**
 * @param {(Child | Child[])[]} cells
 * @param {Record<string, any>} attributes
 */
export function row(cells, attributes = {}) {
  return h(
    "tr",
    attributes,
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * A labelled list.
 * @param {string} label
 * @param {[string | number, string][]} options Each value with its words.
 * @param {string | number} value
 * @param {(value: string) => unknown} change
 */
export function select(label, options, value, change) {
  const items = options.map(([each, words]) =>
    h("option", { value: each, selected: String(each) === String(value) }, words),
  );
  const list = h(
    "select",
    { "data-key": label, "aria-label": label, onchange: () => change(list.value) },
    items,
  );
  return h("label", {}, h("span", {}, label), list);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function checkbox(label, checked, change) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => change(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
