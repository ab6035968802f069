import { h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { Tray } from "./attachments.js";

const MAX_TEXT = 4000;
const COMPOSING = 229; // Safari ends a composition before the Enter that ended it, and leaves only this key code

/** Enter sends and Shift+Enter breaks the line. What cannot be sent stays in the box. */
export class Composer {
  #ready = true;

  /** `send` is given `{text, attachments}`, with one or both. `upload(file)` resolves to an attachment's id. */
  constructor(send, upload) {
    this.send = send;
    this.tray = new Tray(upload, () => this.#changed());
    this.box = h("textarea", {
      rows: 1,
      dir: "auto",
      enterkeyhint: "send",
      placeholder: t("Type a message…", "请输入消息…"),
      "aria-label": t("Message", "消息"),
      oninput: () => this.#changed(),
      onpaste: (event) => this.#pasted(event),
      onkeydown: (event) => this.#pressed(event),
    });
    this.button = h(
      "button.send",
      { "aria-label": t("Send", "发送"), disabled: true, onclick: () => this.#submit() },
      icon("send"),
    );
    this.warning = h("p.warning", { role: "alert" });
    const row = h("div.composer-row", this.box, this.tray.button, this.button);
    this.node = h("div.composer", this.warning, this.tray.node, row);
  }

  /** While it is false, files that were picked wait for a later message. */
  set attaches(attaches) {
    this.tray.button.hidden = this.tray.node.hidden = !attaches;
    this.#changed();
  }

  get #attached() {
    return this.tray.node.hidden ? [] : this.tray.ids;
  }

  insert(text) {
    this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
    this.box.dispatchEvent(new Event("input"));
    this.focus();
  }

  clear() {
    this.box.value = "";
    this.tray.clear();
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

  /** Text that is copied from a spreadsheet comes with a picture of itself. */
  #pasted(event) {
    const { files, types } = event.clipboardData;
    if (!files.length || types.includes("text/plain") || this.tray.node.hidden || !this.#ready) return;
    event.preventDefault();
    this.tray.add(files);
  }

  #submit() {
    if (this.button.disabled) return;
    const [text, attachments] = [this.box.value.trim(), this.#attached];
    this.send({ ...(text && { text }), ...(attachments.length && { attachments }) });
    this.box.value = "";
    if (!this.tray.node.hidden) this.tray.clear();
    this.#changed();
    this.focus();
  }

  #changed() {
    const { length } = [...this.box.value.trim()];
    const over = length - MAX_TEXT;
    const tooLong = t(`Too long by ${over} of ${MAX_TEXT} characters.`, `最多 ${MAX_TEXT} 字，已超出 ${over} 字。`);
    this.button.disabled = !this.#ready || this.tray.busy || length + this.#attached.length === 0 || over > 0;
    this.tray.button.firstChild.disabled = !this.#ready;
    this.warning.textContent = over > 0 ? tooLong : this.tray.problem;
    this.box.style.height = "auto";
    if (length) this.box.style.height = `${this.box.scrollHeight}px`;
  }
}
