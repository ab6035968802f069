import { h, icon } from "../base/dom.js";
import { t } from "../base/language.js";

const MAX_TEXT = 4000;
const COMPOSING = 229; // Safari ends a composition before the Enter that ended it, and leaves only this key code

/** Enter sends and Shift+Enter breaks the line. What cannot be sent stays in the box. */
export class Composer {
  #ready = true;

  constructor(send, placeholder = t("Type a message…", "请输入消息…")) {
    this.send = send;
    this.box = h("textarea", {
      rows: 1,
      dir: "auto",
      enterkeyhint: "send",
      placeholder,
      "aria-label": t("Message", "消息"),
      oninput: () => this.#changed(),
      onkeydown: (event) => this.#pressed(event),
    });
    this.button = h(
      "button.send",
      { "aria-label": t("Send", "发送"), disabled: true, onclick: () => this.#submit() },
      icon("send"),
    );
    this.warning = h("p.warning", { role: "alert" });
    this.node = h("div.composer", this.warning, h("div.composer-row", this.box, this.button));
  }

  set ready(ready) {
    this.#ready = ready;
    this.#changed();
  }

  focus() {
    this.box.focus({ preventScroll: true });
  }

  /** Not on a phone, where the keyboard would cover what there is to read. */
  offerFocus() {
    if (!matchMedia("(pointer: coarse)").matches) this.focus();
  }

  #pressed(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === COMPOSING) return;
    event.preventDefault();
    this.#submit();
  }

  #submit() {
    if (this.button.disabled) return;
    this.send(this.box.value.trim());
    this.box.value = "";
    this.#changed();
    this.focus();
  }

  #changed() {
    const { length } = [...this.box.value.trim()];
    const over = length - MAX_TEXT;
    this.button.disabled = !this.#ready || length === 0 || over > 0;
    this.warning.textContent =
      over > 0 ? t(`Too long by ${over} of ${MAX_TEXT} characters.`, `最多 ${MAX_TEXT} 字，已超出 ${over} 字。`) : "";
    this.box.style.height = "auto";
    if (length) this.box.style.height = `${this.box.scrollHeight}px`;
  }
}
