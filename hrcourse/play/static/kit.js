// Small helpers that every view draws with. Text always goes in as text, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, ...children);
}

/** Replace an element's children, skipping those that are null or false. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/**
 * As `put`, but keeps the nodes that are already right, so the browser has less to lay out again.
 * Listeners are not carried over, so use it only for things that are looked at.
 */
export function update(element, ...children) {
  morph(element, put(document.createDocumentFragment(), ...children));
}

function morph(element, model) {
  const wanted = [...model.childNodes];
  while (element.childNodes.length > wanted.length) element.lastChild.remove();
  wanted.forEach((node, k) => {
    const old = element.childNodes[k];
    if (!old) element.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) old.data = node.data;
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      morph(old, node);
    }
  });
}

/** An HTML element: h("p.warning", {role: "alert"}, "text"). */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  return fill(element, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (label, onclick, kind = "") => h(`button.hr-button${kind}`, { type: "button", onclick }, label);

export function table(head, rows, kind = "") {
  const cells = ([first, ...rest]) => [h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell))];
  return h(
    `table.hr-grid${kind}`,
    {},
    h("thead", {}, h("tr", {}, head.map((label) => (label ? h("th", { scope: "col" }, label) : h("td"))))),
    h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))),
  );
}

export const number = (n) => String(n).replace("-", "−");
export const signed = (n) => (n > 0 ? `+${n}` : number(n));
export const range = (count) => Array.from({ length: count }, (_, k) => k);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

// A disc, a diamond, a triangle, a square, a cross and a bar.
const EMBLEMS = [
  "M-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0",
  "M0-4.6 4.6 0 0 4.6-4.6 0Z",
  "M0-5 4.6 3.2H-4.6Z",
  "M-3.3-3.3H3.3V3.3H-3.3Z",
  "M-1.4-4.6H1.4V-1.4H4.6V1.4H1.4V4.6H-1.4V1.4H-4.6V-1.4H-1.4Z",
  "M-4.8-1.7H4.8V1.7H-4.8Z",
];

/** A seat's token. Seats differ in their emblem as well as their colour. */
export function token(seat, x = 0, y = 0, radius = 10) {
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${radius / 10})` },
    svg("circle", { r: 10, cy: 1, fill: "#0005" }),
    svg("circle", { r: 10, fill: `var(--hr-token-${seat})` }),
    svg("circle", { r: 8.2, fill: "none", stroke: "#fff", "stroke-width": 1.7, "stroke-dasharray": "3.2 3.24" }),
    svg("path", { d: EMBLEMS[seat], fill: "#fff" }),
  );
}

const icon = (...shapes) => svg("svg", { class: "hr-icon", viewBox: "-11 -11 22 23", "aria-hidden": "true" }, shapes);

export const seatIcon = (seat) => icon(token(seat));

export const coin = () =>
  icon(
    svg("circle", { r: 9.5, fill: "#f2c14e", stroke: "#9a6f0b", "stroke-width": 1.5 }),
    svg("circle", { r: 2.6, fill: "#0003", stroke: "#9a6f0b", "stroke-width": 1.5 }),
  );

export const star = (lit = true) =>
  icon(
    svg("path", {
      d: "M0-10 2.9-3.6 9.8-2.9 4.7 1.8 6.1 8.7 0 5.2-6.1 8.7-4.7 1.8-9.8-2.9-2.9-3.6Z",
      fill: lit ? "#f2c14e" : "none",
      stroke: lit ? "#9a6f0b" : "currentColor",
      "stroke-opacity": lit ? 1 : 0.6,
      "stroke-width": 1.3,
      "stroke-linejoin": "round",
    }),
  );

let groups = 0;

/** A name that no other radio group on the page has. */
export const uniqueName = () => `hr-${Math.random().toString(36).slice(2)}-${groups++}`;

/** A labelled slider with its value in words beside it. */
export function slider(label, { min, max, step = 1 }, oninput) {
  const input = h("input", { type: "range", min, max, step, "aria-label": label, oninput: () => oninput(+input.value) });
  const reading = h("b");
  return {
    element: h("label.hr-slider", {}, h("span", {}, label, " ", reading), input),
    show(value, words) {
      // An answer may lag behind a slider that is being moved.
      if (document.activeElement !== input) input.value = value;
      reading.textContent = words;
      input.setAttribute("aria-valuetext", words);
    },
  };
}
