// Shows a conversation. Each turn keeps its node, so that new words disturb neither a reader nor a screen reader.

import { arrange, h, icon, refill } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";
import { attachmentNode } from "./attachments.js";
import { linked, markdown } from "./markdown.js";
import { messageNodes, objectName } from "./messages.js";

const PAGE = 100;
const PAUSE_MS = 10 * 60_000; // a longer one shows the time again

export class Transcript {
  #views = new Map();
  #first = null; // the earliest turn on show
  #following = true;

  /** `send(content, turn, event)` makes buttons and cards work; `footer(turn)` adds to each turn. */
  constructor(conversation, { send, footer, opening, titles = new Map() } = {}) {
    Object.assign(this, { conversation, send, footer, titles });
    this.earlier = h(
      "button.quiet.earlier",
      { hidden: true, onclick: () => this.#showEarlier() },
      t("Earlier messages", "更早的消息"),
    );
    this.log = h("div.turns", { role: "log", "aria-label": t("Conversation", "对话记录") });
    this.node = h("div.transcript", { tabindex: 0, onscroll: () => this.#scrolled() }, opening, this.earlier, this.log);
    const resizing = new ResizeObserver(() => this.#following && this.follow());
    for (const node of [this.node, this.log]) resizing.observe(node);
    conversation.addEventListener("change", () => this.render());
  }

  follow() {
    this.#following = true;
    this.node.scrollTop = this.node.scrollHeight;
    this.top = this.node.scrollTop;
  }

  render() {
    const { turns } = this.conversation;
    const lastInput = turns.findLastIndex((turn) => turn.input && !turn.error);
    if (this.conversation.loaded) this.#first ??= Math.max(turns.length - PAGE, 0);
    const first = this.#first ?? Math.max(turns.length - PAGE, 0);
    const nodes = turns
      .slice(first)
      .map((turn, offset) => this.#turnNode(turn, turns[first + offset - 1], first + offset < lastInput));
    this.earlier.hidden = first === 0;
    arrange(this.log, nodes);
  }

  #scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.node;
    if (scrollHeight - scrollTop - clientHeight < 40) this.#following = true;
    else if (scrollTop < this.top) this.#following = false;
    this.top = scrollTop;
  }

  #showEarlier() {
    const anchor = this.log.firstChild;
    this.#first = Math.max(this.#first - PAGE, 0);
    this.#following = false;
    this.render();
    anchor.scrollIntoView();
  }

  #turnNode(turn, previous, answered) {
    if (!this.#views.has(turn.message_id)) this.#views.set(turn.message_id, turnView());
    const view = this.#views.get(turn.message_id);
    const { input, messages, progress, error } = turn;
    const time = (!previous || new Date(turn.at) - new Date(previous.at) > PAUSE_MS) && timeOf(turn.at);
    const send = this.send && ((content, event) => this.send(content, turn, event));
    view.node.dataset.author = turn.author;
    view.node.setAttribute("aria-busy", Boolean(progress));
    refill(view.time, time, () => time);
    const [isStaff, files] = [turn.author === "staff", turn.attachments ?? []];
    const shownFiles = () => files.map((file) => attachmentNode(file, (id) => this.conversation.linkTo(id)));
    const linkedFiles = files.map(({ id, url }) => [id, Boolean(url)]);
    refill(view.said, [Boolean(input), linkedFiles], () => input && [shownFiles(), this.#bubble(input)]);
    if (progress) showActivity(view, progress);
    view.node.classList.toggle("streaming", Boolean(progress));
    refill(view.answer, [messages, progress?.text, turn.name, linkedFiles], () => [
      isStaff && [h("span.author", turn.name ?? t("Staff", "人工客服")), shownFiles()],
      progress && input ? partial(progress.text) : messageNodes(messages, send, isStaff ? linked : markdown),
    ]);
    for (const button of view.answer.querySelectorAll(":scope > .choices button")) button.disabled = answered || !send;
    refill(view.failure, error?.message ?? null, () => error && this.#failure(turn));
    this.footer?.(view.footer, turn);
    this.#rememberTitles(messages);
    return view.node;
  }

  #failure(turn) {
    const reason =
      turn.error.status === 429 ? t("Too many messages. Wait a moment.", "发送太快了，请稍等。") : turn.error.message;
    const button = (title, act) => {
      const onclick = () => {
        this.node.focus(); // the button is about to go
        act();
      };
      return h("button.quiet", { onclick }, title);
    };
    const isHeld = this.conversation.asStaff && turn.error.status === 409;
    const held = t("Held back: a colleague has just written.", "暂未发送：同事刚刚回复过。");
    const retry = button(isHeld ? t("Send anyway", "仍然发送") : t("Retry", "重试"), () => this.conversation.retry(turn));
    const discard = button(t("Discard", "放弃"), () => this.conversation.discard(turn));
    return h(
      "p",
      { role: "alert" },
      isHeld ? `${held} ` : `${t("Not confirmed as sent.", "未确认送达。")} ${reason} `,
      h("span", turn.error.status !== 422 && retry, discard),
    );
  }

  /** A press is stored as its payload and a click as its id, so they are shown by the titles that were offered. */
  #rememberTitles(messages) {
    for (const { buttons = [], card } of messages) {
      for (const { payload, title } of [...buttons, ...(card?.buttons ?? [])]) this.titles.set(payload, title);
      if (card?.object) this.titles.set(objectName(card.object), card.title);
    }
  }

  #bubble(input) {
    const isOnlyFiles = input.attachments && !input.text && !input.unread;
    return !isOnlyFiles && h("div.bubble", { dir: "auto" }, this.#wordsOf(input));
  }

  #wordsOf({ text, payload, object, unread, via }) {
    if (unread || via === "edit") {
      const things = (unread ?? []).map(({ kind, detail }) => `[${[kindName(kind), detail].filter(Boolean).join(": ")}]`);
      return [text, ...things, via === "edit" && t("(edited)", "（已编辑）")].filter(Boolean).join(" ");
    }
    if (object) return [icon(object.type), this.titles.get(objectName(object)) ?? objectName(object)];
    return text ?? this.titles.get(payload) ?? payload ?? t("(an attachment)", "（附件）");
  }
}

const KINDS = { picture: "图片", voice: "语音", video: "视频", sticker: "表情", file: "文件", location: "位置", contact: "名片" };
const kindName = (kind) => t(kind, Object.hasOwn(KINDS, kind) ? KINDS[kind] : kind);

function turnView() {
  const names = ["time", "said", "thinking", "tools", "answer", "failure", "footer"];
  const parts = Object.fromEntries(names.map((name) => [name, h(`div.${name}`)]));
  return { ...parts, node: h("article.turn", Object.values(parts)) };
}

const partial = (text) =>
  text
    ? h("div.bubble", h("p", { dir: "auto" }, markdown(text)))
    : h("div.bubble.typing", { role: "img", "aria-label": t("Writing…", "正在输入…") }, h("i"), h("i"), h("i"));

/** Thinking and tool calls are not stored, so they stay on the page as they were last streamed. */
function showActivity(view, { thinking, tools }) {
  refill(
    view.thinking,
    Boolean(thinking),
    () => thinking && h("details", h("summary", t("Thinking", "思考过程")), h("p")),
  );
  if (thinking) view.thinking.querySelector("p").textContent = thinking;
  refill(view.tools, tools, () => Object.values(tools).map(toolNode));
}

function toolNode({ name, status }) {
  if (status === "running") return h("span.tool.running", h("i.spinner"), t(`Using ${name}…`, `正在调用 ${name}…`));
  if (status === "ok") return h("span.tool", icon("check"), t(`Used ${name}`, `已调用 ${name}`));
  return h("span.tool.failed", icon("close"), t(`${name} failed`, `${name} 调用失败`));
}
