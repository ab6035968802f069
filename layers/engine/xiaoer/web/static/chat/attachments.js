// Photos and PDFs: those that wait in the composer, and those in the transcript.

import { ApiError } from "../base/api.js";
import { fill, h, icon, iconButton, link } from "../base/dom.js";
import { t } from "../base/language.js";

const MAX_BYTES = 10 * 1024 * 1024;
const MAX_FILES = 5;
const SHOWN = ["image/jpeg", "image/png", "image/webp"];
const TAKEN = [...SHOWN, "image/heic", "image/heif", "application/pdf"];
const LINK_LASTS_MS = 14 * 60_000;

/** Straight to the bucket, with a form that the stack has signed. Resolves to the attachment's id. */
export async function upload(api, senderId, file) {
  const type = file.type || (/\.hei[cf]$/i.test(file.name) ? "image/heic" : ""); // Windows knows no type for these
  if (!TAKEN.includes(type))
    throw new Error(t("Send a JPEG, PNG, WebP, HEIC or PDF file.", "仅支持 JPEG、PNG、WebP、HEIC 和 PDF 文件。"));
  if (file.size > MAX_BYTES) throw new Error(t("The file is over 10 MB.", "文件超过 10 MB。"));
  const asked = { sender_id: senderId, content_type: type, size: file.size };
  const { id, url, fields } = await api.call("POST", "v1/attachments", asked);
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file })) form.append(name, value);
  const response = await fetch(url, { method: "POST", body: form, credentials: "omit" }).catch(() => null);
  if (!response?.ok) throw new ApiError(0, t("The upload failed. Try again.", "上传失败，请重试。"));
  return id;
}

/** The files that will go with the next message. `send(file)` resolves to an id. */
export class Tray {
  #files = new Set();
  problem = "";

  constructor(send, onChange) {
    Object.assign(this, { send, onChange });
    this.node = h("ul.tray");
    const picker = h("input", { type: "file", multiple: true, hidden: true, accept: "image/*,.heic,application/pdf" });
    picker.addEventListener("change", () => {
      this.add(picker.files);
      picker.value = "";
    });
    this.button = h(
      "span.attach",
      iconButton("photo", t("Attach a photo", "添加图片"), () => picker.click()),
      picker,
    );
  }

  get busy() {
    return [...this.#files].some((entry) => !entry.id);
  }

  get ids() {
    return [...this.#files].map((entry) => entry.id);
  }

  add(files) {
    const room = MAX_FILES - this.#files.size;
    this.problem = files.length > room ? t("Five files at most in one message.", "每条消息最多 5 个文件。") : "";
    for (const file of [...files].slice(0, room)) this.#upload(file);
    this.#changed();
  }

  clear() {
    this.#files.clear();
    this.problem = "";
    this.#changed();
  }

  async #upload(file) {
    const entry = { name: file.name };
    this.#files.add(entry);
    try {
      entry.id = await this.send(file);
    } catch (error) {
      const reason = error.status === 429 ? t("Too many files. Wait a minute.", "上传太频繁，请稍等。") : error.message;
      this.problem = `${file.name}: ${reason}`;
      this.#files.delete(entry);
    }
    this.#changed();
  }

  #changed() {
    const chip = (entry) =>
      h(
        "li",
        entry.id ? icon("photo") : h("i.spinner"),
        h("span", entry.name),
        iconButton("close", t(`Remove ${entry.name}`, `移除 ${entry.name}`), () => {
          this.#files.delete(entry);
          this.#changed();
        }),
      );
    fill(this.node, [...this.#files].map(chip));
    this.onChange();
  }
}

/** A link lasts a quarter of an hour, so `renew(id)` resolves to another. One that is not stored yet has none. */
export function attachmentNode({ id, content_type: type, url }, renew) {
  const name = id.endsWith(".pdf") ? "PDF" : t("Photo", "图片");
  const named = () => h("span", icon(id.endsWith(".pdf") ? "file" : "photo"), name);
  if (!url) return h("span.attachment", named());
  const picture = SHOWN.includes(type) && h("img", { src: url, alt: name, referrerpolicy: "no-referrer" });
  const anchor = link(url, picture || named());
  const madeAt = Date.now();
  let stale = false;
  if (picture)
    picture.addEventListener("error", () => {
      stale = true;
      picture.replaceWith(named());
    });
  anchor.className = "attachment";
  anchor.addEventListener("click", async (event) => {
    if (!stale && Date.now() - madeAt < LINK_LASTS_MS) return;
    event.preventDefault();
    open(await renew(id).catch(() => url), "_blank", "noopener,noreferrer");
  });
  return anchor;
}
