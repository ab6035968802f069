// A sound and a notice when a customer wants staff. Browsers allow both only after a click, so there is a switch.

import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { inBrowser } from "../base/storage.js";

export class Alerts {
  #wanted = inBrowser("alerts");
  #unread = null;

  constructor() {
    this.button = h("button.quiet", { onclick: () => this.#toggle() });
    this.#label();
  }

  /** `rows` are those that concern this member of staff, each known by its `key` or else its id. */
  notice(rows) {
    const news = rows.filter((row) => this.#unread && row.unread > (this.#unread.get(row.key ?? row.id) ?? 0));
    this.#unread = new Map(rows.map((row) => [row.key ?? row.id, row.unread]));
    if (!news.length || !this.#wanted.get()) return;
    this.#chime();
    if (window.Notification?.permission !== "granted" || document.hasFocus()) return;
    for (const { id, words } of news) {
      try {
        new Notification(id, { body: words, tag: id }).onclick = () => {
          focus();
          location.hash = encodeURIComponent(id);
        };
      } catch {
        return; // Android shows only a service worker's notices
      }
    }
  }

  #toggle() {
    this.#wanted.set(!this.#wanted.get());
    this.#label();
    if (!this.#wanted.get()) return;
    window.Notification?.requestPermission();
    this.#chime();
  }

  #label() {
    const on = Boolean(this.#wanted.get());
    this.button.setAttribute("aria-pressed", on);
    fill(this.button, on ? t("Alerts on", "提醒已开") : t("Alerts off", "提醒已关"));
  }

  #chime() {
    const audio = (this.audio ??= new AudioContext());
    audio.resume(); // it starts suspended if nobody has clicked since the page loaded
    const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.5);
  }
}
