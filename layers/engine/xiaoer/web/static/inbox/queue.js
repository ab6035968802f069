// The left of the inbox: a search, a tab for each list, and the rows of the one that is chosen.

import { arrange, fill, h, icon, refill } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";
import { lists, search } from "./lists.js";

const STEP = 50;

export class Queue {
  lists = lists();
  current = null; // the id of the conversation that is open beside it
  #shown = this.lists.open;
  #limit = STEP;
  #loaded = new Map();
  #rows = new Map();

  /** `team` has `staff` and `you`, once they are known. `onChoose` should lead to a `refresh`. */
  constructor(api, team, onChoose) {
    Object.assign(this, { api, team, onChoose });
    const label = t("Order, customer, email or phone", "订单号、顾客、邮箱或手机号");
    this.box = h("input", { type: "search", maxlength: 256, placeholder: label, "aria-label": t("Search", "搜索") });
    const find = () => this.#choose(this.box.value.trim() ? search(this.box.value.trim()) : this.lists.open);
    const onsubmit = (event) => {
      event.preventDefault();
      find();
    };
    this.box.addEventListener("input", () => this.box.value || find());
    const tab = (list) => [list, h("button", { onclick: () => this.#choose(list) })];
    this.tabs = new Map(Object.values(this.lists).map(tab));
    this.warning = h("p.warning", { role: "alert" });
    this.list = h("ul");
    this.empty = h("div.notice", { hidden: true });
    this.more = h("button.quiet", { hidden: true, onclick: () => this.#showMore() }, t("Show more", "显示更多"));
    const finder = h("form", { role: "search", onsubmit }, this.box);
    const header = h("header", finder, h("div.tabs", [...this.tabs.values()]), this.warning);
    this.node = h("section.queue", header, h("div.waiting", this.list, this.more), this.empty);
    this.render();
  }

  get open() {
    return this.#loaded.get(this.lists.open) ?? [];
  }

  get awaitingApproval() {
    return this.#loaded.get(this.lists.approvals) ?? [];
  }

  async refresh() {
    const wanted = [...new Set([this.#shown, ...Object.values(this.lists).filter((list) => list.counted)])];
    const load = async (list) => [list, await list.load(this.api, this.#limit)];
    this.#loaded = new Map(await Promise.all(wanted.map(load)));
    this.render();
  }

  render() {
    const rows = this.#loaded.get(this.#shown);
    for (const [list, tab] of this.tabs) {
      const count = list.counted && this.#loaded.get(list)?.length;
      const tone = list === this.lists.problems ? "bad" : "open";
      tab.setAttribute("aria-pressed", list === this.#shown);
      refill(tab, count ?? 0, () => [list.title, count > 0 && h(`span.tag.${tone}`, count)]);
    }
    this.tabs.get(this.lists.mine).hidden = !this.team.you?.id;
    const { approvals } = this.lists;
    this.tabs.get(approvals).hidden = this.#shown !== approvals && !this.awaitingApproval.length;
    this.#rows = new Map((rows ?? []).map((row) => [row.id, this.#row(row)]));
    arrange(this.list, [...this.#rows.values()]);
    this.empty.hidden = !rows || rows.length > 0;
    this.more.hidden = !this.#shown.paged || !rows || rows.length < this.#limit;
    fill(this.empty, icon(this.#shown.title ? "check" : "search"), this.#shown.empty);
  }

  #choose(list) {
    if (list.title) this.box.value = "";
    this.#shown = list;
    this.#limit = STEP;
    this.render();
    this.onChoose();
  }

  #showMore() {
    this.#limit += STEP;
    this.onChoose();
  }

  #row({ id, words, at, opened_at: openedAt, unread, assignee, in_doubt: inDoubt, status, tag }) {
    const node = this.#rows.get(id) ?? h("li", h("a", { href: `#${encodeURIComponent(id)}` }));
    const time = openedAt ? ageOf(openedAt) : timeOf(at);
    const owner = this.team.staff.find((member) => member.id === assignee)?.name;
    const isOpen = status === "open" && this.#shown.paged;
    const trouble = tag ?? (inDoubt && t("In doubt", "待核实"));
    node.firstChild.setAttribute("aria-current", id === this.current);
    node.classList.toggle("fresh", unread > 0);
    refill(node.firstChild, [words, time, unread, owner, isOpen, trouble], () => [
      h("strong", id),
      h("time", { datetime: openedAt ?? at }, time),
      h("span.words", words),
      h(
        "span.marks",
        trouble && h("span.tag.bad", trouble),
        isOpen && h("span.tag.open", t("Open", "待处理")),
        owner && h("span.tag", owner),
        unread > 0 && h("span.count", { title: t("Unread", "未读") }, unread),
      ),
    ]);
    return node;
  }
}

function ageOf(since) {
  const minutes = Math.floor((Date.now() - new Date(since)) / 60_000);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  if (minutes < 1) return t("just now", "刚刚");
  if (days) return t(`${days} d`, `${days} 天`);
  return hours ? t(`${hours} h`, `${hours} 小时`) : t(`${minutes} min`, `${minutes} 分钟`);
}
