// The API key or the staff key: given by the local stack, or else asked for once and kept until the tab closes.

import { ApiError, request } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { inTab } from "../base/storage.js";
import { showDialog } from "./shell.js";

let local = null;

/** Whether `xiaoer dev` serves this page. It is known once a key has been found. */
export const isLocal = () => Boolean(local);

export class KeyPass {
  #held;

  constructor({ staffWillDo = false } = {}) {
    this.staffWillDo = staffWillDo;
    this.stored = inTab(staffWillDo ? "staff key" : "API key");
    this.signOut = h("button.quiet", { hidden: true, onclick: () => this.#signOut() }, t("Sign out", "退出"));
  }

  bearer() {
    return (this.#held ??= this.#find());
  }

  refused(key) {
    if (key !== this.key) return;
    this.#held = this.key = null;
    this.stored.set(null);
  }

  async #find() {
    local = this.stored.get() ? null : await request("POST", "_dev/key").catch(() => null);
    if (!local) this.stored.set(this.stored.get() ?? (await this.#ask()));
    this.signOut.hidden = Boolean(local) && !this.staffWillDo;
    if (local) this.signOut.textContent = t("Use a staff key", "改用客服密钥");
    return (this.key = local?.key ?? this.stored.get());
  }

  async #signOut() {
    if (local) this.stored.set(await this.#ask());
    else sessionStorage.clear();
    location.reload();
  }

  #ask() {
    const label = this.staffWillDo ? t("Staff key or API key", "客服密钥或 API 密钥") : t("API key", "API 密钥");
    const box = h("input", { type: "password", required: true, autocomplete: "current-password" });
    const warning = h("p.warning", { role: "alert" });
    const hint = h("p", t("The key is kept until this tab closes.", "密钥只保存在当前标签页，关闭后即清除。"));
    const form = h(
      "form",
      hint,
      h("label", label, box),
      warning,
      h("button.primary", { type: "submit" }, t("Sign in", "登录")),
    );
    const dialog = showDialog(t("Sign in", "登录"), form);
    dialog.setAttribute("closedby", "none");
    dialog.addEventListener("cancel", (event) => event.preventDefault());
    return new Promise((resolve) => {
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        const key = box.value.trim();
        warning.textContent = await this.#objection(key);
        if (warning.textContent) return;
        dialog.close();
        resolve(key);
      });
    });
  }

  async #objection(key) {
    try {
      if (!/^[ -~]+$/.test(key)) throw new ApiError(401); // no header could carry it
      await request("GET", this.staffWillDo ? "v1/staff" : "v1/console/flows", null, key);
      return "";
    } catch (error) {
      return [401, 403].includes(error.status)
        ? t("That key does not open this page.", "该密钥无法打开此页面。")
        : error.message;
    }
  }
}
