// Gathers what is known about a turn and its conversation, and keeps each panel up to date.

import { conversationPath } from "../base/api.js";
import { fill, h, icon, refill } from "../base/dom.js";
import { t } from "../base/language.js";
import { latestReplies, sendAgain } from "../pages/replies.js";
import { diagram } from "./diagram.js";
import { actions, deliveries, plan, tasks, timeline, usage } from "./panels.js";
import { reading } from "./reading.js";

export class Inspector {
  #conversation;
  #turn;
  #facts = {};
  #fetchedFor;

  constructor(api) {
    this.api = api;
    const titles = {
      plan: t("Plan", "计划"),
      reading: t("Reading", "理解过程"),
      tasks: t("Tasks and slots, now", "当前任务与槽位"),
      actions: t("Actions", "动作调用"),
      deliveries: t("Deliveries", "消息投递"),
      flow: t("Flow", "流程"),
      chain: t("Chain", "处理链"),
      usage: t("Tokens and cost", "Token 与费用"),
    };
    this.bodies = Object.fromEntries(Object.keys(titles).map((name) => [name, h("div")]));
    const panel = (name) =>
      h(`section.panel.panel-${name}`, { "aria-label": titles[name] }, h("h3", titles[name]), this.bodies[name]);
    this.raw = h("pre");
    this.warning = h("p.warning", { role: "alert" });
    this.panels = h(
      "div.panels",
      h("div.column", ["plan", "tasks", "actions", "usage", "deliveries"].map(panel)),
      h(
        "div.column",
        ["reading", "flow", "chain"].map(panel),
        h("details.panel", h("summary", t("This turn as JSON", "本轮的 JSON")), this.raw),
      ),
    );
    const invitation = t("Send a message to see what the bot makes of it.", "发一条消息，看看机器人如何理解和处理。");
    this.empty = h("div.notice", icon("search"), invitation);
    this.node = h("div.inspector", { tabindex: 0 }, this.warning, this.empty, this.panels);
  }

  clear() {
    this.#conversation = this.#turn = this.#fetchedFor = null;
    this.#facts = {};
    this.#render();
  }

  /** It is called after every poll, and asks again if there is a new turn or something may change without one. */
  show(conversation, turn) {
    const { turns } = conversation;
    const { replies = [], state } = this.#facts;
    const newest = turns.findLast((each) => each.debug);
    const unsettled = replies.some((reply) => reply.status === "pending") || state?.handled_by === "human";
    const due = newest && (newest !== this.#fetchedFor || (unsettled && !turns.at(-1).progress));
    [this.#conversation, this.#turn, this.#fetchedFor] = [conversation, turn, newest];
    if (due) this.#fetch();
    else this.#render();
  }

  async #fetch() {
    const [{ id }, asked] = [this.#conversation, this.#fetchedFor];
    try {
      const coming = [
        this.api.get("v1/console/flows"),
        this.api.get(conversationPath(id)),
        latestReplies(this.api, id),
      ];
      const [flows, state, replies] = await Promise.all(coming);
      if (asked !== this.#fetchedFor) return;
      this.#facts = { flows, state, replies };
      fill(this.warning);
    } catch (error) {
      this.#fetchedFor = null;
      fill(this.warning, error.message);
    }
    this.#render();
  }

  async #retry(reply) {
    try {
      await sendAgain(this.api, this.#conversation.id, reply);
      this.#fetchedFor = null;
      this.#conversation.poller.now();
    } catch (error) {
      fill(this.warning, error.message);
    }
  }

  #render() {
    const { flows, state, replies } = this.#facts;
    const recorded = this.#conversation?.turns.filter((each) => each.debug) ?? [];
    const turn = recorded.find((each) => each.message_id === this.#turn?.message_id);
    this.panels.hidden = !turn || !state;
    this.empty.hidden = !this.panels.hidden;
    if (this.panels.hidden) return;
    const task = turn === recorded.at(-1) ? (state.active_task ?? state.checking ?? state.paused_tasks.at(-1)) : null;
    const runs = recorded.slice(0, recorded.indexOf(turn) + 1).map((each) => each.debug.steps ?? []);
    const show = (name, build, ...data) => refill(this.bodies[name], data, () => build(...data));
    show("plan", plan, turn);
    show("reading", reading, turn);
    show("tasks", tasks, state);
    show("actions", actions, turn.debug.actions ?? []);
    show("deliveries", (all) => deliveries(all, (reply) => this.#retry(reply)), replies);
    show("flow", diagram, flows, turn.intent, runs, task);
    show("chain", timeline, turn.debug.stages ?? [], turn.debug.spans ?? []);
    show("usage", usage, turn.debug.usage, recorded.map((each) => each.debug.usage).filter(Boolean));
    refill(this.raw, turn, () => JSON.stringify(turn, null, 2));
  }
}
