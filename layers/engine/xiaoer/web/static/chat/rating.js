// Five stars above the composer, when the stack says that something has been finished. Writing on dismisses them.

import { conversationPath } from "../base/api.js";
import { fill, h, iconButton } from "../base/dom.js";
import { t } from "../base/language.js";

const THANKS_MS = 4000;

export class Rating {
  node = h("div.rating");
  #shown = null;

  follow(conversation) {
    const invitation = conversation?.invitation ?? null;
    if (invitation === this.#shown) return;
    this.#shown = invitation;
    fill(this.node, invitation && this.#stars(conversation));
  }

  #stars(conversation, words = t("How did we do?", "本次服务怎么样？")) {
    const star = (score) => {
      const onclick = () => this.#send(conversation, score);
      return h("button.star", { "aria-label": t(`${score} of 5`, `${score} 分`), onclick }, "★");
    };
    const dismiss = iconButton("close", t("No thanks", "不评价"), () => fill(this.node));
    return [h("span", words), h("span.stars", { role: "group", "aria-label": words }, [1, 2, 3, 4, 5].map(star)), dismiss];
  }

  async #send(conversation, score) {
    const thanks = h("span", { role: "status" }, t("Thank you!", "感谢您的评价！"));
    fill(this.node, thanks);
    try {
      await conversation.api.call("POST", conversationPath(conversation.id, "/rating"), { score });
      setTimeout(() => thanks.remove(), THANKS_MS);
    } catch {
      fill(this.node, this.#stars(conversation, t("Not sent. Try again?", "未能提交，请重试")));
    }
  }
}
