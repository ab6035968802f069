// The widget: a launcher and a chat, in a shadow root that keeps them and the shop's styles apart.

import { Api } from "../base/api.js";
import { h, icon, iconButton } from "../base/dom.js";
import { locale, speak, t } from "../base/language.js";
import { inBrowser, inTab } from "../base/storage.js";
import { Chat } from "../chat/chat.js";
import { TokenPass, issueGuest, storedGuest } from "../chat/passes.js";

const FILLS_THE_SCREEN = "(max-width: 520px), (max-height: 480px)"; // as in widget.css

/** `settings` are the script tag's data attributes. */
export function mount(settings, styles) {
  speak(settings.language, document.documentElement.lang, navigator.language);
  const widget = new Widget(settings.token ? () => issueByShop(settings.token) : issueGuest);
  const { objectType: type, objectId: id, objectTitle: title } = settings;
  if (type && id) widget.view({ type, id, title });
  widget.attach(styles);
  return widget;
}

async function issueByShop(callback) {
  if (typeof window[callback] !== "function")
    throw new Error(`data-token: the page has no global function ${callback}.`);
  const issued = await window[callback]();
  if (!issued?.token || !issued.sender_id)
    throw new Error(`data-token: ${callback} must return the answer of POST /v1/tokens.`);
  return issued;
}

class Widget {
  #wasOpen = inTab("widget open");
  #lastRead = inBrowser("widget read"); // {turns, at}
  #expecting = inBrowser("widget expecting");
  #lastReset = inBrowser("widget reset"); // by which a reset reaches the other tabs
  #knownReset = this.#lastReset.get();
  #connected = false;

  constructor(issue) {
    this.issue = issue;
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.#followReset());
    this.chat = new Chat({ tools: iconButton("close", t("Close the chat", "关闭对话"), () => this.close()) });
    this.chat.addEventListener("change", () => this.#countUnread());
    this.badge = h("span.unread", { role: "status" });
    const label = t("Chat with us", "联系客服");
    this.panel = h("div.panel", { role: "dialog", "aria-label": label, hidden: true }, this.chat.node);
    const toggle = () => (this.panel.hidden ? this.open() : this.close());
    this.launcher = h(
      "button.launcher",
      { "aria-label": label, "aria-expanded": "false", onclick: toggle },
      icon("chat"),
      this.badge,
    );
  }

  attach(styles) {
    const root = h("div.widget", { lang: locale(), onkeydown: (event) => this.#pressed(event) }, this.panel, this.launcher);
    const host = h("xiaoer-chat");
    const shadow = host.attachShadow({ mode: "open" });
    if (shadow.adoptedStyleSheets) {
      const sheet = new CSSStyleSheet(); // unlike a style element, it passes a page's Content-Security-Policy
      sheet.replaceSync(styles);
      shadow.adoptedStyleSheets = [sheet];
    } else shadow.append(h("style", styles));
    shadow.append(root);
    document.body.append(host);
    if (this.#wasOpen.get() && matchMedia("(min-width: 521px)").matches) this.#setOpen(true);
    else if (this.#expecting.get()) this.#connect();
  }

  open() {
    if (this.panel.hidden) this.chat.conversation?.poller.now();
    if (this.panel.hidden && matchMedia(FILLS_THE_SCREEN).matches) this.#catchBack();
    this.#setOpen(true);
    this.chat.composer.offerFocus();
  }

  close() {
    if (!this.panel.hidden && history.state?.xiaoer) history.back();
    this.#setOpen(false);
    this.launcher.focus();
  }

  view(object) {
    this.chat.view(object);
  }

  /** Forgets who the customer was, for when they sign in or out. */
  reset() {
    storedGuest.set(null);
    this.#lastRead.set(null);
    this.#expecting.set(null);
    this.#lastReset.set(Math.random());
    this.#followReset();
  }

  #followReset() {
    if (this.#knownReset === this.#lastReset.get()) return;
    this.#knownReset = this.#lastReset.get();
    this.chat.view(null);
    this.badge.textContent = "";
    this.#connected = false;
    this.chat.composer.clear();
    this.chat.disconnect();
    if (!this.panel.hidden) this.#connect();
  }

  /** Where the chat fills the screen it looks like a page, so Back must close it and not leave the shop. */
  #catchBack() {
    if (!history.state?.xiaoer) history.pushState({ ...history.state, xiaoer: true }, "");
    addEventListener("popstate", () => this.#setOpen(false), { once: true });
  }

  #setOpen(open) {
    this.panel.hidden = !open;
    this.launcher.setAttribute("aria-expanded", open);
    this.#wasOpen.set(open);
    if (open) this.#connect();
    this.#countUnread();
  }

  #connect() {
    if (this.#connected) return;
    this.#connected = true;
    const pass = new TokenPass(this.issue);
    this.chat.connect(new Api(pass), () => pass.senderId());
  }

  #countUnread() {
    const turns = this.chat.conversation?.turns ?? [];
    const read = this.#lastRead.get();
    if (!this.panel.hidden && turns.length && turns.length !== read?.turns)
      this.#lastRead.set({ turns: turns.length, at: Date.now() });
    const unread = this.panel.hidden ? turns.slice(read?.turns ?? 0).filter((turn) => turn.messages.length).length : 0;
    this.badge.textContent = unread || "";
    if (this.chat.conversation?.loaded) this.#expecting.set(this.chat.conversation.expecting || unread || null);
  }

  #pressed(event) {
    event.stopPropagation(); // the shop's own shortcuts cannot see that the keys go to a text box
    if (event.key === "Escape" && !event.isComposing) this.close();
  }
}
