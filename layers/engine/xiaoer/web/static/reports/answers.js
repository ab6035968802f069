// The questions that went unanswered, beside the live answers that mend them.

import { fill, h, icon } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";
import { editAnswer } from "./editor.js";
import { inboxLink } from "./examples.js";

const MOST_SHOWN = 50;

export class Answers {
  #answers = [];

  constructor(api, period, exportButton) {
    Object.assign(this, { api, period });
    this.misses = h("ul.rows.scrolling");
    this.list = h("ul.rows.scrolling");
    const label = t("Search the answers", "搜索回答");
    this.filter = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: () => this.#showAnswers() });
    const add = h("button.secondary", { onclick: () => this.#edit({ questions: [] }) }, icon("plus"), t("New", "新建"));
    const panel = (title, tool, how, ...rest) =>
      h("section.panel", h("header.entry", h("h2", title), tool), h("p.muted", how), rest);
    this.node = h(
      "div.pair",
      { hidden: true },
      panel(
        t("Unanswered questions", "未回答的问题"),
        exportButton("unanswered"),
        t("The latest 1,000, grouped by their words, commonest first.", "最近 1,000 条，按用词归类，最常见的在前。"),
        this.misses,
      ),
      panel(
        t("Live answers", "即时回答"),
        add,
        t("The bot gives one within a minute of its being saved.", "保存后一分钟内生效，无需重新部署。"),
        this.filter,
        this.list,
      ),
    );
  }

  async refresh() {
    const [{ groups }, answers] = await Promise.all([
      this.api.get(`v1/reports/unanswered?${this.period()}`),
      this.#every(),
    ]);
    this.#answers = answers.sort((a, b) => b.version - a.version);
    const none = h("li.notice", t("Every question got an answer.", "所有问题都得到了回答。"));
    fill(this.misses, groups.length ? groups.map((group) => this.#miss(group)) : none);
    this.#showAnswers();
    this.node.hidden = false;
  }

  async #every(after = "") {
    const { answers, cursor } = await this.api.get(`v1/answers?after=${encodeURIComponent(after)}`);
    return cursor ? [...answers, ...(await this.#every(cursor))] : answers;
  }

  #miss({ count, questions, conversation_id: id, answer_id: answered }) {
    const answer = h("button.secondary", { onclick: () => this.#edit({ questions }) }, t("Answer", "去回答"));
    const words = h("div", h("p", questions[0]), h("p.muted", questions.slice(1).join(" · ")));
    const state = answered ? h("span.tag.good", t("Answered now", "已有回答")) : answer;
    return h("li.miss", inboxLink(id, `${count}×`), words, state);
  }

  #showAnswers() {
    const sought = this.filter.value.trim().toLowerCase();
    const found = this.#answers.filter((each) => [...each.questions, each.answer].join("\n").toLowerCase().includes(sought));
    const row = (each) =>
      h(
        "li",
        h(
          "button.answer",
          { onclick: () => this.#edit(each) },
          h("strong", each.questions[0]),
          h("span.preview", each.answer.slice(0, 200)),
          h("span.muted", `${each.updated_by} · ${timeOf(each.updated_at)}`),
        ),
      );
    const more = found.length - MOST_SHOWN;
    this.filter.hidden = !this.#answers.length;
    fill(
      this.list,
      found.slice(0, MOST_SHOWN).map(row),
      more > 0 && h("li.muted", t(`${more} more. Search to find them.`, `还有 ${more} 条，请搜索查找。`)),
      !found.length && h("li.notice", t("None yet.", "暂无。")),
    );
  }

  #edit(answer) {
    editAnswer(this.api, answer, () => this.refresh());
  }
}
