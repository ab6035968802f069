// One conversation as staff see it: how it stands, the transcript with its notes, and a reply.

import { conversationPath } from "../base/api.js";
import { fill, h, icon, refill } from "../base/dom.js";
import { locale, t, timeOf } from "../base/language.js";
import { upload } from "../chat/attachments.js";
import { Composer } from "../chat/composer.js";
import { Conversation } from "../chat/conversation.js";
import { Transcript } from "../chat/transcript.js";
import { latestReplies, replyList, sendAgain } from "../pages/replies.js";
import { approvalNode } from "./approvals.js";
import { recordNode } from "./records.js";
import { showSavedReplies } from "./saved.js";

export class Desk {
  #state;
  #records = [];
  #asked = 0;
  #noting = false;
  #seen = null; // the turns that were on show when the draft was begun

  /** `onChange` is called when staff have changed something that the lists show. */
  constructor(api, id, team, draft, onChange) {
    Object.assign(this, { api, id, team, onChange });
    this.conversation = new Conversation(api, id, { asStaff: true });
    this.transcript = new Transcript(this.conversation, { footer: (node, turn) => this.#showRecords(node, turn) });
    this.composer = new Composer(
      (content) => (this.#noting ? this.#note(content.text) : this.#reply(content)),
      (file) => upload(api, id, file),
    );
    this.composer.box.value = draft?.text ?? "";
    this.composer.box.addEventListener("input", () => this.#typed());
    this.status = h("p.status", { role: "status" });
    this.summary = h("div");
    this.doubt = h("div.doubt", { role: "alert" });
    this.approvals = h("div.approvals");
    this.undelivered = h("div.undelivered", { role: "alert" });
    this.warning = h("p.warning", { role: "alert" });
    const back = h("a.icon-button.back", { href: "#", "aria-label": t("Back to the list", "返回列表") }, icon("back"));
    const header = h("header.chat-header", back, h("div.chat-title", h("h2", id), this.status), this.#controls());
    const below = [this.undelivered, this.#modes(), this.composer.node];
    const above = [this.doubt, this.approvals, this.summary, this.warning];
    this.node = h("section.chat.desk", header, above, this.transcript.node, below);
    this.#setNoting(draft?.noting ?? false);
    this.conversation.poller.now();
    this.refresh();
  }

  /** Returns what was typed and not sent. */
  close() {
    this.conversation.poller.stop();
    return { text: this.composer.box.value, noting: this.#noting };
  }

  async refresh() {
    const asked = ++this.#asked;
    try {
      const [state, replies, { records }] = await Promise.all([
        this.api.get(this.#path),
        latestReplies(this.api, this.id),
        this.api.get(`v1/records/${encodeURIComponent(this.id)}`),
      ]);
      if (asked !== this.#asked) return;
      this.#records = records;
      this.#show(state);
      this.#showUndelivered(replies.filter((reply) => reply.reason && reply.status !== "sent"));
      this.transcript.render();
      if (state.unread && !document.hidden && this.node.isConnected) await this.#change({ unread: 0 });
    } catch (error) {
      fill(this.warning, error.status === 404 ? t("There is no such conversation.", "没有这个对话。") : error.message);
      this.composer.ready = error.status !== 404;
    }
  }

  get #path() {
    return conversationPath(this.id, `?language=${locale()}`);
  }

  #controls() {
    const button = (change) =>
      h("button.secondary", { onclick: (event) => event.detail < 2 && this.#change(change(this.#state)) });
    this.handOver = button((state) => ({ handled_by: state.handled_by === "human" ? "bot" : "human" }));
    this.closer = button((state) => ({ status: state.status === "open" ? "closed" : "open" }));
    this.assignee = h("select", {
      "aria-label": t("Assignee", "负责人"),
      onchange: () => this.#change({ assignee: this.assignee.value || null }),
    });
    return (this.controls = h("div.controls", { hidden: true }, this.assignee, this.handOver, this.closer));
  }

  #modes() {
    const mode = (noting, title) => {
      const onclick = () => {
        this.#setNoting(noting);
        this.composer.focus();
      };
      return h("button", { onclick }, title);
    };
    const onclick = () => showSavedReplies(this.api, this.composer.box.value, (text) => this.composer.insert(text));
    this.modes = [mode(false, t("Reply", "回复")), mode(true, t("Note", "备注"))];
    return h("div.tabs.modes", this.modes, h("button", { onclick }, t("Saved replies", "快捷回复")));
  }

  #setNoting(noting) {
    this.#noting = noting;
    this.modes.forEach((button, place) => button.setAttribute("aria-pressed", Boolean(place) === noting));
    this.node.classList.toggle("noting", noting);
    this.composer.attaches = !noting;
    this.composer.box.placeholder = noting
      ? t("A note that only staff see…", "仅客服可见的备注…")
      : t("Reply to the customer…", "回复顾客…");
  }

  #typed() {
    if (!this.composer.box.value) this.#seen = null;
    else if (this.conversation.loaded) this.#seen ??= this.conversation.turns;
  }

  async #reply(content) {
    const seen = this.#seen ?? this.conversation.turns;
    this.#seen = null;
    this.transcript.follow();
    await this.conversation.reply(content, seen);
    this.onChange();
  }

  async #note(text) {
    this.#seen = null;
    try {
      await this.api.call("POST", conversationPath(this.id, "/notes"), { text });
      this.transcript.follow();
      await this.refresh();
    } catch (error) {
      this.composer.insert(text);
      fill(this.warning, error.message);
    }
  }

  async #change(change) {
    try {
      this.#show(await this.api.call("PATCH", this.#path, change));
      this.#asked += 1; // an answer that is still on its way is out of date
      this.onChange();
    } catch (error) {
      fill(this.warning, error.message);
    }
  }

  async #decide(id, approved) {
    const failure = await this.api.call("POST", `v1/approvals/${id}`, { approved }).then(
      () => null,
      (error) => error,
    );
    this.conversation.poller.now();
    await this.refresh();
    if (failure) fill(this.warning, failure.message);
    else this.onChange();
  }

  /** Each goes under the last turn before it. */
  #showRecords(node, turn) {
    const { turns } = this.conversation;
    const next = turns[turns.indexOf(turn) + 1];
    const from = turn === turns[0] ? 0 : new Date(turn.at);
    const own = this.#records.filter(({ at }) => new Date(at) >= from && !(new Date(at) >= new Date(next?.at)));
    refill(node, own, () => own.map(recordNode));
  }

  /** A platform may refuse a reply that the transcript already shows, such as one that comes a day late. */
  #showUndelivered(replies) {
    const retry = (reply) =>
      sendAgain(this.api, this.id, reply).then(this.onChange, (error) => fill(this.warning, error.message));
    const heading = h("p.warning", t("These have not been delivered:", "以下消息尚未送达："));
    refill(this.undelivered, replies, () => replies.length > 0 && [heading, replyList(replies, retry)]);
  }

  #show(state) {
    const [human, open] = [state.handled_by === "human", state.status === "open"];
    const status = statusOf(state);
    this.#state = state;
    this.composer.ready = true;
    this.status.dataset.state = open ? "waiting" : "online";
    this.controls.hidden = false;
    fill(this.warning);
    refill(this.status, status, () => status);
    refill(this.handOver, human, () => (human ? t("Hand back", "交还机器人") : t("Take over", "接管")));
    refill(this.closer, open, () => (open ? t("Close", "结束") : t("Mark open", "标为待处理")));
    refill(this.summary, state.summary, () => state.summary && summaryNode(state));
    const settle = () => this.#change({ settled: true });
    refill(this.doubt, state.write_in_doubt ?? null, () => state.write_in_doubt && doubtNodes(state, settle));
    const mayDecide = ["shop", "supervisor"].includes(this.team.you?.role);
    const decide = mayDecide && ((id, approved) => this.#decide(id, approved));
    refill(this.approvals, [state.approvals, mayDecide], () => state.approvals.map((one) => approvalNode(one, decide)));
    this.#showAssignee(state.assignee);
  }

  #showAssignee(assignee) {
    const { staff } = this.team;
    const option = ({ id, name }) => h("option", { value: id }, name);
    refill(this.assignee, staff, () => [{ id: "", name: t("Unassigned", "未分配") }, ...staff].map(option));
    this.assignee.hidden = staff.length === 0;
    this.assignee.value = staff.some(({ id }) => id === assignee) ? assignee : "";
  }
}

function statusOf({ handled_by: handledBy, status, waiting_since: since }) {
  if (handledBy === "human") return t(`With staff since ${timeOf(since)}`, `${timeOf(since)} 转入人工`);
  if (status === "open") return t("Waiting for staff. The bot helps meanwhile.", "等待人工处理，机器人暂时接待。");
  return t("With the bot. A reply takes over.", "机器人接待中，回复即接管。");
}

/** The conversation's id and the summary's quotations are left out, as both are on the screen already. */
function summaryNode({ summary, id, write_in_doubt: inDoubt }) {
  const lines = summary.split("\n").filter((line) => !line.startsWith("> "));
  const text = lines.join("\n").replace(id, "").replace(/^[:：]? */, "");
  return h("details.summary", { open: !inDoubt }, h("summary", t("Summary", "摘要")), h("p", text));
}

function doubtNodes({ write_in_doubt: { action, key, arguments: given } }, settle) {
  const facts = { ...given, "Idempotency-Key": key };
  const fact = ([name, value]) => [h("dt", name), h("dd", value?.constructor === Object ? JSON.stringify(value) : `${value}`)];
  return [
    h("strong", t(`Nobody knows whether ${action} went through.`, `无法确定 ${action} 是否已执行。`)),
    h(
      "p",
      t(
        "Look it up in the shop's system, and tell the customer. Until then the bot changes nothing for them.",
        "请到店铺后台核实并告知顾客。在此之前，机器人不会再为该顾客办理任何变更。",
      ),
    ),
    h("dl.facts", Object.entries(facts).map(fact)),
    h("button.secondary", { onclick: settle }, t("I have checked it", "已核实")),
  ];
}
