// The customer's side of a conversation, as the chat page, the widget and the console show it.

import { fill, h, icon, iconButton, refill, seal } from "../base/dom.js";
import { inLanguage, t, tagAmong } from "../base/language.js";
import { upload } from "./attachments.js";
import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { objectName } from "./messages.js";
import { Rating } from "./rating.js";
import { Transcript } from "./transcript.js";

/** Fires "change" when its conversation does. */
export class Chat extends EventTarget {
  conversation = null;
  #viewed = null;
  #viewedIsNews = false;
  #titles = new Map();
  #attempt = 0;

  /** `tools` go in its header; `footer` is the transcript's. */
  constructor({ tools, footer } = {}) {
    super();
    this.footer = footer;
    this.name = h("h2", t("Customer service", "在线客服"));
    this.status = h("p.status", { role: "status" });
    this.body = h("div.chat-body");
    this.viewing = h("div.viewing");
    this.rating = new Rating();
    this.composer = new Composer(
      (content) => this.#say(content),
      (file) => upload(this.conversation.api, this.conversation.id, file),
    );
    const header = h("header.chat-header", seal(), h("div.chat-title", this.name, this.status), tools);
    this.node = h("section.chat", header, this.body, this.rating.node, this.viewing, this.composer.node);
  }

  /** Shows the conversation that `senderId()` resolves to. */
  async connect(api, senderId, { readOnly = false } = {}) {
    this.disconnect();
    const attempt = this.#attempt;
    this.composer.node.hidden = readOnly;
    this.reconnect = () => this.connect(api, senderId, { readOnly });
    try {
      const [id, profile] = await Promise.all([senderId(), api.get("v1/bot")]);
      if (attempt === this.#attempt) this.#show(new Conversation(api, id), profile, readOnly, senderId);
    } catch (error) {
      if (attempt === this.#attempt) this.#showUnavailable(error);
    }
  }

  disconnect() {
    this.#attempt += 1;
    this.conversation?.poller.stop();
    this.conversation = null;
    this.rating.follow(null);
    this.composer.ready = false;
    this.#setStatus("waiting", t("Connecting…", "连接中…"));
    fill(this.body, h("div.notice", h("i.spinner")));
  }

  /** Offers the order or product that the customer is looking at: `{type, id, title}`, or null. */
  view(viewed) {
    this.#viewed = viewed && { type: String(viewed.type), id: String(viewed.id) };
    this.#viewedIsNews = Boolean(viewed);
    if (viewed?.title) this.#titles.set(objectName(viewed), String(viewed.title));
    fill(
      this.viewing,
      viewed && [
        icon(viewed.type),
        h("span", String(viewed.title || objectName(viewed))),
        h("button.choice", { onclick: () => this.#sendViewed() }, t("Ask about this", "咨询这个")),
        iconButton("close", t("Dismiss", "不用了"), () => this.view(null)),
      ],
    );
  }

  #show(conversation, profile, readOnly, senderId) {
    const send = readOnly ? null : (content, turn, event) => this.#press(content, turn, event);
    Object.assign(this, { conversation, profile, opening: h("div.opening") });
    this.transcript = new Transcript(conversation, {
      send,
      footer: this.footer,
      opening: this.opening,
      titles: this.#titles,
    });
    this.name.textContent = profile.name;
    this.composer.ready = true;
    fill(this.body, this.transcript.node);
    conversation.addEventListener("change", async () => {
      if (conversation !== this.conversation) return;
      this.#changed(readOnly);
      // The token is now someone else's: a guest's ran out, or another customer signed in.
      if (conversation.error?.status === 403 && (await senderId()) !== conversation.id) this.reconnect();
    });
    conversation.poller.now();
  }

  #changed(readOnly) {
    this.rating.follow(this.conversation);
    const { loaded, error, turns } = this.conversation;
    const empty = loaded && !turns.length;
    if (error) this.#setStatus("waiting", t("Reconnecting…", "正在重新连接…"));
    else this.#setStatus("online", t("Online", "在线"));
    refill(this.opening, empty, () => empty && (readOnly ? h("p", t("No messages.", "暂无消息。")) : this.#welcome()));
    this.dispatchEvent(new Event("change"));
  }

  #welcome() {
    const starter = (text) =>
      h("button.starter", { onclick: (event) => this.#press({ text }, null, event) }, text, icon("next"));
    return [
      h("h3", t("Hello! How can we help?", "您好，有什么可以帮您？")),
      h("p", t("Ask in your own words, or start with one of these.", "直接输入问题，或从下面选一个开始。")),
      h("div.starters", inLanguage(this.profile.starters).map(starter)),
    ];
  }

  #showUnavailable(error) {
    console.error(
      `xiaoer: ${error.message}`,
      error.status === 0 ? `Is ${location.origin} in the bot's web.origins?` : "",
    );
    this.#setStatus("offline", t("Offline", "离线"));
    const retry = h("button.choice", { onclick: () => this.reconnect() }, t("Try again", "重试"));
    fill(
      this.body,
      h("div.notice", { role: "alert" }, h("p", t("The chat could not connect.", "暂时无法连接客服。")), retry),
    );
  }

  #setStatus(state, words) {
    this.status.dataset.state = state;
    refill(this.status, words, () => words);
  }

  /** The first words on an order's or product's page are about that, so "how much is it?" needs no click. */
  #say(content) {
    const last = this.conversation.turns.at(-1);
    const newSession = last
      ? Date.now() - new Date(last.at) > this.profile.session_timeout * 1000
      : this.conversation.loaded;
    if (this.#viewed && newSession) this.#sendViewed();
    this.conversation.send(this.#viewedIsNews ? { ...content, viewing: this.#viewed } : content);
    this.#viewedIsNews = false;
    this.transcript.follow();
  }

  #sendViewed() {
    if (!this.conversation) return;
    this.#press({ object: this.#viewed, language: tagAmong(this.profile.starters) }); // a card has no words to tell it by
    this.view(null);
  }

  #press(content, turn, event) {
    if (event?.detail > 1) return; // the second half of a double click
    this.conversation.send(content, turn?.message_id);
    this.transcript.follow();
    this.composer.offerFocus();
  }
}
