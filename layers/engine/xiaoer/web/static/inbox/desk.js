// One conversation as staff see it: the summary, the transcript, a reply, and handing it back.

import { conversationPath } from "../base/api.js";
import { fill, h, icon, refill } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";
import { Composer } from "../chat/composer.js";
import { Conversation } from "../chat/conversation.js";
import { Transcript } from "../chat/transcript.js";
import { latestReplies, replyList, sendAgain } from "../pages/replies.js";

export class Desk {
  #state;
  #asked = 0;

  /** `onChange` is called when staff have changed who handles it. */
  constructor(api, id, draft, onChange) {
    Object.assign(this, { api, id, onChange });
    this.conversation = new Conversation(api, id, { asStaff: true });
    this.transcript = new Transcript(this.conversation);
    this.composer = new Composer((text) => this.#reply(text), t("Reply to the customer…", "回复顾客…"));
    this.composer.box.value = draft ?? "";
    this.status = h("p.status", { role: "status" });
    this.handOver = h("button.secondary", {
      hidden: true,
      onclick: (event) => event.detail < 2 && this.#switchHands(),
    });
    this.summary = h("div");
    this.undelivered = h("div.undelivered", { role: "alert" });
    this.warning = h("p.warning", { role: "alert" });
    const back = h("a.icon-button.back", { href: "#", "aria-label": t("Back to the list", "返回列表") }, icon("back"));
    const header = h("header.chat-header", back, h("div.chat-title", h("h2", id), this.status), this.handOver);
    const below = [this.undelivered, this.composer.node];
    this.node = h("section.chat.desk", header, this.summary, this.warning, this.transcript.node, below);
    this.conversation.poller.now();
    this.refresh();
  }

  /** Returns what was typed and not sent. */
  close() {
    this.conversation.poller.stop();
    return this.composer.box.value;
  }

  async refresh() {
    const asked = ++this.#asked;
    try {
      const [state, replies] = await Promise.all([
        this.api.get(conversationPath(this.id)),
        latestReplies(this.api, this.id),
      ]);
      if (asked !== this.#asked) return;
      this.#show(state);
      this.#showUndelivered(replies.filter((reply) => !reply.tool && reply.reason && reply.status !== "sent"));
    } catch (error) {
      fill(this.warning, error.status === 404 ? t("There is no such conversation.", "没有这个对话。") : error.message);
      this.composer.ready = error.status !== 404;
    }
  }

  async #reply(text) {
    this.transcript.follow();
    await this.conversation.send({ text });
    this.onChange();
  }

  async #switchHands() {
    const change = { handled_by: this.#state.handled_by === "human" ? "bot" : "human" };
    try {
      this.#show(await this.api.call("PATCH", conversationPath(this.id), change));
      this.#asked += 1; // an answer that is still on its way is out of date
      this.onChange();
    } catch (error) {
      fill(this.warning, error.message);
    }
  }

  /** A platform may refuse a reply that the transcript already shows, such as one that comes a day late. */
  #showUndelivered(replies) {
    const retry = (reply) =>
      sendAgain(this.api, this.id, reply).then(this.onChange, (error) => fill(this.warning, error.message));
    const heading = h("p.warning", t("The customer has not got these:", "以下消息尚未送达顾客："));
    refill(this.undelivered, replies, () => replies.length > 0 && [heading, replyList(replies, retry)]);
  }

  #show(state) {
    const human = state.handled_by === "human";
    const since = state.waiting_since && timeOf(state.waiting_since);
    const status = human
      ? t(`With staff since ${since}`, `${since} 转入人工`)
      : t("With the bot. A reply takes over.", "机器人接待中，回复即接管。");
    this.#state = state;
    this.composer.ready = true;
    this.status.dataset.state = human ? "waiting" : "online";
    this.handOver.hidden = false;
    fill(this.warning);
    refill(this.status, status, () => status);
    refill(this.handOver, human, () => (human ? t("Hand back", "交还机器人") : t("Take over", "接管")));
    refill(this.summary, state.summary, () => state.summary && summaryNode(state.summary));
  }
}

/** The summary's quotations are left out, as the transcript is right below. */
function summaryNode(summary) {
  const lines = summary.split("\n").filter((line) => !line.startsWith("> "));
  return h("details.summary", { open: true }, h("summary", t("Summary", "摘要")), h("p", lines.join("\n")));
}
