// The staff inbox: who is waiting, and one conversation at a time.

import { Api } from "../base/api.js";
import { arrange, fill, h, icon, refill } from "../base/dom.js";
import { t } from "../base/language.js";
import { Poller } from "../base/poller.js";
import { KeyPass } from "../pages/keys.js";
import { conversationFinder, conversationInAddress, showPage, showStaffLinks } from "../pages/shell.js";
import { Desk } from "./desk.js";

const PAGE = 100;

const pass = new KeyPass({ staffWillDo: true });
const api = new Api(pass);
const total = h("span.tag", { role: "status" });
const warning = h("p.warning", { role: "alert" });
const list = h("ul.waiting");
const nobody = h("div.notice", { hidden: true }, icon("check"), t("Nobody is waiting.", "暂时没有顾客在等待。"));
const heading = h("header", h("h2", t("With staff", "人工接待"), total), conversationFinder(), warning);
const noneOpen = h(
  "div.notice",
  icon("inbox"),
  t("Pick a conversation to read it and reply.", "选择一个对话，查看并回复。"),
);
const place = h("div.desk-place");
const main = h("main.inbox", h("section.queue", heading, list, nobody), place);
const rows = new Map();
const drafts = new Map();
let waiting = [];
let desk = null;

// It polls in a hidden tab too, so that the tab's title can say when someone comes.
const poller = new Poller(refresh, { slowestMs: 8000, whileHidden: true });

async function refresh() {
  const ids = () => waiting.map(({ id }) => id).join();
  const before = ids();
  try {
    waiting = await everyoneWaiting();
    fill(warning);
    showQueue();
    await desk?.refresh();
  } catch (error) {
    fill(warning, error.message);
  }
  return before !== ids();
}

async function everyoneWaiting(after = "") {
  const { conversations, cursor } = await api.get(`v1/conversations?handled_by=human&limit=${PAGE}&after=${after}`);
  return conversations.length < PAGE ? conversations : [...conversations, ...(await everyoneWaiting(cursor))];
}

function showQueue() {
  arrange(list, waiting.map(row));
  refill(total, waiting.length, () => waiting.length);
  total.classList.toggle("open", waiting.length > 0);
  nobody.hidden = waiting.length > 0;
  document.title = `${waiting.length ? `(${waiting.length}) ` : ""}${t("Inbox", "客服台")} · xiaoer`;
}

function row({ id, summary, waiting_since: since }) {
  if (!rows.has(id)) rows.set(id, h("li", h("a", { href: `#${encodeURIComponent(id)}` })));
  const anchor = rows.get(id).firstChild;
  const words = summary
    ?.split("\n")
    .filter((line) => line.startsWith("> "))
    .slice(-2)
    .map((line) => line.slice(2))
    .join(" · ");
  const age = since && ageOf(since);
  anchor.setAttribute("aria-current", id === desk?.id);
  refill(anchor, [words, age], () => [h("strong", id), h("time", { datetime: since }, age), h("span", words)]);
  return rows.get(id);
}

function ageOf(since) {
  const minutes = Math.floor((Date.now() - new Date(since)) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return t("just now", "刚刚");
  return hours ? t(`${hours} h`, `${hours} 小时`) : t(`${minutes} min`, `${minutes} 分钟`);
}

function open() {
  const id = conversationInAddress();
  if (desk) drafts.set(desk.id, desk.close());
  desk = id ? new Desk(api, id, drafts.get(id), () => poller.now()) : null;
  main.dataset.pane = desk ? "desk" : "queue";
  fill(place, desk?.node ?? noneOpen);
  if (waiting.length) showQueue();
  desk?.composer.offerFocus();
}

addEventListener("hashchange", open);
showPage("inbox", main, pass.signOut);
showStaffLinks();
open();
poller.now();
