// The staff inbox: the lists, and one conversation at a time.

import { Api } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { Poller } from "../base/poller.js";
import { KeyPass } from "../pages/keys.js";
import { conversationInAddress, showPage, showStaffLinks } from "../pages/shell.js";
import { Alerts } from "./alerts.js";
import { Desk } from "./desk.js";
import { Queue } from "./queue.js";

const TEAM_LASTS_MS = 60_000;

const pass = new KeyPass({ staffWillDo: true });
const api = new Api(pass);
const team = { staff: [], you: null, at: 0 };
const alerts = new Alerts();
const you = h("span.you");
const queue = new Queue(api, team, () => poller.now());
const noneOpen = h(
  "div.notice",
  icon("inbox"),
  t("Pick a conversation to read it and reply.", "选择一个对话，查看并回复。"),
);
const place = h("div.desk-place");
const main = h("main.inbox", queue.node, place);
const drafts = new Map();
let desk = null;

// It polls in a hidden tab too, so that it can say when someone comes.
const poller = new Poller(refresh, { slowestMs: 8000, whileHidden: true });

async function refresh() {
  const before = JSON.stringify(queue.open);
  try {
    if (Date.now() - team.at > TEAM_LASTS_MS) Object.assign(team, await api.get("v1/staff"), { at: Date.now() });
    fill(you, team.you.name);
    await queue.refresh();
    fill(queue.warning);
    alerts.notice(yours());
    document.title = `${queue.open.length ? `(${queue.open.length}) ` : ""}${t("Inbox", "客服台")} · xiaoer`;
    await desk?.refresh();
  } catch (error) {
    fill(queue.warning, error.message);
  }
  return before !== JSON.stringify(queue.open);
}

/** For whoever may decide it, an approval counts as an unread message. */
function yours() {
  const requests = queue.open.filter(({ assignee }) => !assignee || !team.you.id || assignee === team.you.id);
  const approvals = team.you.role === "agent" ? [] : queue.awaitingApproval;
  return [...requests, ...approvals.map((row) => ({ ...row, key: `${row.opened_at} ${row.id}`, unread: 1 }))];
}

function open() {
  const id = conversationInAddress();
  if (desk) drafts.set(desk.id, desk.close());
  desk = id ? new Desk(api, id, team, drafts.get(id), () => poller.now()) : null;
  main.dataset.pane = desk ? "desk" : "queue";
  fill(place, desk?.node ?? noneOpen);
  queue.current = id;
  queue.render();
  desk?.composer.offerFocus();
}

addEventListener("hashchange", open);
queue.node.append(h("footer", you, alerts.button, pass.signOut));
showPage("inbox", main);
showStaffLinks();
open();
poller.now();
