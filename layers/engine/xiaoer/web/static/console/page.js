// The console: a chat, and beside it what the bot made of each message.

import { Api, newId } from "../base/api.js";
import { h, icon, iconButton, refill } from "../base/dom.js";
import { t } from "../base/language.js";
import { inTab } from "../base/storage.js";
import { Chat } from "../chat/chat.js";
import { KeyPass } from "../pages/keys.js";
import { conversationFinder, conversationInAddress, showPage, showStaffLinks } from "../pages/shell.js";
import { Inspector } from "./inspector.js";
import { saveAsTest } from "./saving.js";

const OWN = "console-"; // any other conversation is a customer's, and the console does not speak for them

const pass = new KeyPass();
const api = new Api(pass);
const current = inTab("console conversation");
const inspector = new Inspector(api);
const chat = new Chat({ tools: iconButton("plus", t("New conversation", "新对话"), startAgain), footer });
const name = h("code.conversation-id");
const save = h(
  "button.secondary",
  { onclick: () => saveAsTest(api, chat.conversation.id) },
  icon("save"),
  t("Save as a test", "保存为测试"),
);
const panes = Object.entries({ chat: t("Chat", "对话"), inspector: t("Inspector", "检查器") });
const switcher = h(
  "div.switcher",
  panes.map(([value, label]) => h("button", { value, onclick: () => showPane(value) }, label)),
);
const workbench = h("div.workbench", h("div.toolbar", name, conversationFinder(), save), inspector.node);
const main = h("main.console", switcher, chat.node, workbench);
let chosen = null; // {id, among}: the turn that was picked, until there are more turns

function inspected() {
  const { turns } = chat.conversation;
  return turns.findLast((turn) => turn.debug && (chosen?.among !== turns.length || turn.message_id === chosen.id));
}

function footer(node, turn) {
  const words = [turn.track ?? turn.author, turn.intent].filter(Boolean).join(" · ");
  const attributes = { title: t("Inspect this turn", "检查这一轮"), onclick: () => inspect(turn) };
  refill(
    node,
    [Boolean(turn.debug), words],
    () => turn.debug && h("button.inspect", attributes, icon("search"), words),
  );
  node.firstChild?.setAttribute("aria-pressed", turn === inspected());
}

function inspect(turn) {
  chosen = { id: turn.message_id, among: chat.conversation.turns.length };
  chat.transcript.render();
  showPane("inspector");
  update();
}

function update() {
  save.disabled = !inspected();
  inspector.show(chat.conversation, inspected());
}

function showPane(pane) {
  main.dataset.pane = pane;
  for (const button of switcher.children) button.setAttribute("aria-pressed", button.value === pane);
}

function startAgain() {
  current.set(null);
  history.replaceState(null, "", location.pathname);
  open();
}

async function open() {
  current.set(current.get() ?? OWN + newId().slice(0, 8));
  const id = conversationInAddress() || current.get();
  chosen = null;
  name.textContent = id;
  save.disabled = true;
  inspector.clear();
  await chat.connect(api, async () => id, { readOnly: !id.startsWith(OWN) });
  chat.composer.offerFocus();
}

chat.addEventListener("change", update);
addEventListener("hashchange", open);
showPage("console", main, pass.signOut);
showStaffLinks();
showPane("chat");
open();
