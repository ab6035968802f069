// Every node is built here, and a string only ever becomes a text node.

const ICONS = {
  send: "M12 19V5M5.5 11.5 12 5l6.5 6.5",
  close: "M6 6l12 12M18 6 6 18",
  chat: "M21 11.5a8.5 8 0 0 1-12.3 7.2L3.5 20l1.3-4.4A8.5 8 0 1 1 21 11.5zM9.5 9.5h6M8.5 13.5h8",
  seal: "M16 5.5v9.5h-2M11 8.5l-2.5 4.5M21 8.5l2.5 4.5M11 20h10M7.5 25.5h17",
  plus: "M12 5v14M5 12h14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  save: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  file: "M14 3H6v18h12V7zM14 3v4h4M9 12h6M9 16h6",
  photo: "M4 5h16v14H4zM4 16l4.5-4.5 4 4 2.5-2.5 5 5M15.5 9h.01",
  order: "M12 3 4 7v10l8 4 8-4V7zM4 7l8 4 8-4M12 11v10",
  product: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  inbox: "M4 13l2.5-8h11L20 13v6H4zM4 13h5a3 3 0 0 0 6 0h5",
};

/** `h("p.note", {title: "…", onclick}, "text", node)`. Attributes are optional; false and null are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...rest);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

/** Rebuilds a node only when its data has changed, so that a poll takes nobody's focus or selection. */
export function refill(node, data, build) {
  const signature = JSON.stringify(data);
  if (node.builtFrom !== signature) fill(node, build());
  node.builtFrom = signature;
  return node;
}

/** Makes `nodes` the children of `parent`, and leaves alone those that are already in place. */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach(
    (node, index) => parent.children[index] === node || parent.insertBefore(node, parent.children[index] ?? null),
  );
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", Object.hasOwn(ICONS, name) ? ICONS[name] : ICONS.file);
  return fill(svg, path);
}

export const iconButton = (name, label, onclick) =>
  h("button.icon-button", { "aria-label": label, title: label, onclick }, icon(name));

/** seal.svg, drawn here so that the widget fetches no picture. */
export function seal() {
  const svg = icon("seal");
  svg.setAttribute("viewBox", "0 0 32 32");
  svg.setAttribute("class", "seal");
  return svg;
}

/** The address if it is http or https, else null. */
export function webAddress(text) {
  try {
    const url = new URL(text);
    return ["http:", "https:"].includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

export const link = (href, ...children) => h("a", { href, target: "_blank", rel: "noopener noreferrer" }, children);
