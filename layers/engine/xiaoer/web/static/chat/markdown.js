// The Markdown that models write: emphasis, code, lists, headings and links. It builds nodes, and never parses HTML.

import { h, link, webAddress } from "../base/dom.js";

const ADDRESS = /(https?:\/\/[\w\-.~:/?#@!$&*+,;=%]*[\w/=#-])/;
const INLINE = new RegExp(
  [
    /`(?<code>[^`\n]+)`/,
    /\*\*(?<strong>[^\s*](?:[^\n]{0,400}?[^\s*])?)\*\*(?!\*)/,
    /(?<before>^|[^\w*])\*(?<em>[^\s*](?:[^*\n]{0,400}[^\s*])?)\*(?![\w*])/,
    /\[(?<label>[^[\]\n]{1,200})\]\((?<target>https?:\/\/[^\s()]+)\)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

export const linked = (text) =>
  text.split(ADDRESS).map((part, index) => (index % 2 && webAddress(part) ? link(part, part) : part));

export function markdown(text) {
  return text.split(/^```.*\n([^]*?)\n```$/m).map((part, index) => (index % 2 ? h("code", part) : inline(lines(part))));
}

const lines = (text) =>
  text.replace(/^( *)[*+-] +(?=\S)/gm, "$1• ").replace(/^#{1,6} +(.+)$/gm, (_, title) => `**${title.replaceAll("*", "")}**`);

function inline(text) {
  const nodes = [];
  let done = 0;
  for (const found of text.matchAll(INLINE)) {
    nodes.push(linked(text.slice(done, found.index)), marked(found.groups));
    done = found.index + found[0].length;
  }
  return [...nodes, linked(text.slice(done))];
}

function marked({ code, strong, before, em, label, target }) {
  if (code) return h("code", code);
  if (strong) return h("strong", inline(strong));
  if (em) return [before, h("em", inline(em))];
  // The bot may be quoting a customer, so a link always shows where it leads.
  return label === target ? linked(target) : [label, " (", linked(target), ")"];
}
