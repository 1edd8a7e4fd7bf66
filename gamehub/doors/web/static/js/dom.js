// Building the page. Strings always become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * `h("a.muted", {href}, ...children)`. Keys that start with "on" are listeners.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Dom.Content} rest
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {Dom.ElementFor<Selector>} */ (document.createElement(tag || "div"));
  return build(element, classes, rest);
}

/**
 * @param {string} selector
 * @param {Dom.Content} rest
 */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

/**
 * @param {Element} element
 * @param {...Dom.Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * The same text is left alone, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Like `fill`, for controls that are redrawn while they are in use. A child that looks the same is
 * kept, so that a click on it is not lost, and the keyboard's focus stays on the same `data-key`.
 * @param {Element} element
 * @param {...Dom.Nested<Element>} children
 */
export function refresh(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  const key = hadFocus && focused?.getAttribute("data-key");
  const [old, fresh] = [[...element.children], flatten(children)];
  fresh.forEach((child, index) => {
    if (!old[index]) element.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  });
  for (const spare of old.slice(fresh.length)) spare.remove();
  if (key) find(element, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  if (hadFocus && document.activeElement === document.body) focusNear(element);
}

/**
 * When a control has gone, what held it takes the focus. Another control would take a stray Enter.
 * @param {Element | null} element
 */
function focusNear(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.getClientRects().length) {
    if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  } else focusNear(element.parentElement);
}

/**
 * @param {Element} parent
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function find(parent, selector) {
  return parent.querySelector(selector);
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {"" | `.${string}`} [look]
 * @param {Dom.Attributes} [attributes]
 */
export function button(label, onclick, look = "", attributes = {}) {
  return h(`button${look}`, { type: "button", onclick, "data-key": label, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {Element} control
 */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/**
 * @param {`.${string}`} selector
 * @param {Dom.Submit} submit
 * @param {...Dom.Child} children
 */
export function form(selector, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    submit(Object.fromEntries(fields), event.submitter);
  };
  const element = h(`form${selector}`, { onsubmit }, ...children);
  return element;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Dom.Content} content
 */
function build(element, classes, [first, ...children]) {
  element.classList.add(...classes);
  if (isAttributes(first)) setAttributes(element, first);
  else children.unshift(first);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Dom.Attributes | Dom.Child} value
 * @returns {value is Dom.Attributes}
 */
function isAttributes(value) {
  return value?.constructor === Object;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Dom.Attributes} attributes
 */
function setAttributes(element, { vars = {}, ...attributes }) {
  setVars(element, vars);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Dom.Vars} vars
 */
export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** @param {Dom.Child} children */
function nodes(children) {
  return flatten(children).map((child) => (typeof child === "number" ? String(child) : child));
}

/**
 * @template T
 * @param {Dom.Nested<T>} nested
 * @returns {T[]}
 */
function flatten(nested) {
  if (Array.isArray(nested)) return nested.flatMap((each) => flatten(each));
  return nested === false || nested == null ? [] : [nested];
}
