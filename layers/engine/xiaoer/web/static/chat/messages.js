// What the bot or staff said: text, a card, buttons and sources.

import { h, icon, link, webAddress } from "../base/dom.js";
import { t } from "../base/language.js";
import { markdown } from "./markdown.js";

export function objectName({ type, id }) {
  const names = new Map([
    ["order", t("Order", "订单")],
    ["product", t("Product", "商品")],
  ]);
  return `${names.get(type) ?? type} ${id}`;
}

/** Neighbouring cards share a grid. Without `send`, nothing can be pressed. */
export function messageNodes(messages, send, format = markdown) {
  const nodes = [];
  for (const { text, card, buttons = [], sources = [] } of messages) {
    if (text || sources.length) nodes.push(h("div.bubble", h("p", { dir: "auto" }, format(text)), sourceList(sources)));
    if (card && !nodes.at(-1)?.matches(".cards")) nodes.push(h("div.cards"));
    if (card) nodes.at(-1).append(cardNode(card, send));
    if (buttons.length) nodes.push(buttonRow(buttons, send));
  }
  return nodes;
}

function sourceList(sources) {
  const entry = ({ source, title }, index) => {
    const name = h("span", title || source);
    const mark = sources.length > 1 ? `[${index + 1}]` : icon("file"); // a model cites them by number
    return h("li", { title: source }, mark, webAddress(source) ? link(webAddress(source), name) : name);
  };
  return sources.length > 0 && h("ul.sources", { "aria-label": t("Sources", "来源") }, sources.map(entry));
}

function buttonRow(buttons, send) {
  const button = ({ title, payload }) =>
    h("button.choice", { disabled: !send, onclick: (event) => send({ payload }, event) }, title);
  return h("div.choices", buttons.map(button));
}

function cardNode({ title, content, image, url, object, buttons = [] }, send) {
  const picture =
    webAddress(image) && h("img", { src: webAddress(image), alt: "", loading: "lazy", referrerpolicy: "no-referrer" });
  const thumb = (picture || object) && h("span.thumb", picture || icon(object.type));
  const face = [thumb, h("span.card-text", title && h("strong", title), h("span", content))];
  picture?.addEventListener("error", () => picture.replaceWith(icon(object?.type)));
  return h(
    "div.card",
    object && send
      ? h("button.card-face", { onclick: (event) => send({ object }, event) }, face, icon("next"))
      : h("div.card-face", face),
    webAddress(url) && link(webAddress(url), t("View details", "查看详情")),
    buttons.length > 0 && buttonRow(buttons, send),
  );
}
