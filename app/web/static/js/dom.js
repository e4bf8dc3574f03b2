// Building elements. Strings only ever become text nodes, so nobody's words can become markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("a.button", {href: "/"}, "Home")`. The properties are optional; empty children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.append(...present(children));
  for (const [name, value] of Object.entries(properties)) {
    if (value == null) continue;
    if (name.includes("-") || !(name in element)) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

/** Replaces an element's children. The focus passes to the new child with the same `data-key`. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

/** Runs `action` for an element, which looks busy and ignores further presses until it is done. */
export async function whileBusy(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } finally {
    element.ariaBusy = null;
  }
}

/** `look` is its classes, as in ".primary". Further options become its properties. */
export function button(label, action, { look = "", symbol, ...properties } = {}) {
  const element = h(
    `button.button${look}`,
    { type: "button", onclick: () => whileBusy(element, action), ...properties },
    symbol && icon(symbol),
    label,
  );
  return element;
}

export const iconButton = (symbol, label, action, { look = "", ...properties } = {}) =>
  button(null, action, {
    symbol,
    look: `.quiet.square${look}`,
    title: label,
    "aria-label": label,
    ...properties,
  });

export const linkButton = (label, href, { look = "", symbol, ...properties } = {}) =>
  h(`a.button${look}`, { href, ...properties }, symbol && icon(symbol), label);

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

/** `choices` are [value, label] pairs, or an object of them if no value is a number. */
export const select = (choices, properties) =>
  h(
    "select",
    properties,
    (Array.isArray(choices) ? choices : Object.entries(choices)).map(([value, label]) =>
      h("option", { value }, label),
    ),
  );

/** `kind` is "error", "warning" or "good". */
export const notice = (kind, ...content) =>
  h(
    `.notice.${kind}`,
    { role: kind === "error" ? "alert" : null },
    icon(kind === "good" ? "check" : "warning"),
    h("div", content),
  );

export const emptyState = (symbol, heading, advice, ...actions) =>
  h(".empty", icon(symbol), h("h2", heading), h("p", advice), h(".actions", actions));

export const pageHead = (heading, detail, ...actions) =>
  h("header.page-head", h("div", h("h1", heading), h("p.muted", detail)), h(".actions", actions));

/** A picture that leaves its frame's colour showing until, or unless, it loads. */
export const thumbnail = (src) =>
  h(
    "span.thumbnail",
    src
      ? h("img", { loading: "lazy", alt: "", src, onerror: (event) => event.target.remove() })
      : icon("page"),
  );
