// Each function here builds one panel of the inspector from plain data.

import { h, link } from "../base/dom.js";
import { locale, t } from "../base/language.js";
import { objectName } from "../chat/messages.js";
import { isLocal } from "../pages/keys.js";
import { replyList } from "../pages/replies.js";

const TONES = {
  ok: "good",
  done: "good",
  task: "good",
  knowledge: "good",
  chitchat: "good",
  pending: "open",
  unknown: "open",
  stopped: "open",
  clarify: "open",
  human: "open",
  failed: "bad",
  refused: "bad",
  timeout: "bad",
  missing: "bad",
};

const tag = (status, words = status) => h(`span.tag.${TONES[status] ?? "plain"}`, words);
const count = (number) => Number(number).toLocaleString(locale(), { maximumSignificantDigits: 9 });
export const remark = (words) => h("p.muted", words);

/** Rows with no value are left out. */
const facts = (rows) =>
  h(
    "dl.facts",
    rows.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]),
  );

export function meter(share) {
  const bar = h("i");
  bar.style.width = `${Math.round(share * 100)}%`;
  return h("span.meter", { "aria-hidden": "true" }, bar);
}

const inShort = ({ commands = [], knowledge, chitchat, doubt }) =>
  commands.map((command) => Object.values(command).join(" ")).join(", ") || (knowledge ?? chitchat ?? doubt?.reason);

export function plan({ track, intent, debug }) {
  if (!debug.plan) return remark(debug.error ?? t("This turn was not planned.", "本轮未经过规划。"));
  const { confidence, planner, commands = [], doubt, chitchat } = debug.plan;
  const percent = `${Math.round(confidence * 100)}%`;
  const written = commands.map((command) => Object.values(command).join(" "));
  return [
    h("p.verdict", tag(track), h("strong", intent ?? chitchat ?? doubt?.reason)),
    facts([
      [t("Confidence", "置信度"), h("span.confidence", meter(confidence), percent)],
      [t("Planner", "规划器"), planner],
      [t("Commands", "指令"), written.length && h("code", written.join(", "))],
      [t("In order", "执行顺序"), debug.plans && h("code", debug.plans.map(inShort).join(" → "))],
      [t("Candidates", "候选"), doubt?.candidates.length && h("code", doubt.candidates.join(", "))],
      [t("Error", "错误"), debug.error && h("span.warning", debug.error)],
    ]),
  ];
}

export function tasks(state) {
  const stack = [
    [state.checking, tag("pending", t("checking", "核对中"))],
    [state.active_task, tag("ok", t("active", "进行中"))],
    ...[...state.paused_tasks].reverse().map((task) => [task, tag("paused", t("paused", "已暂停"))]),
  ].filter(([task]) => task);
  const slot = ([name, value]) => [h("code", name), h("code", JSON.stringify(value))];
  const entry = ([task, status]) =>
    h("li", h("p.entry", h("strong", task.flow), status), facts(Object.entries(task.slots).map(slot)));
  return [
    stack.length ? h("ol.stack", stack.map(entry)) : remark(t("No task is open.", "没有进行中的任务。")),
    facts([
      [t("Focus", "焦点对象"), state.focused_object && objectName(state.focused_object)],
      [t("Customer", "顾客"), state.customer_id ?? t("a guest", "访客")],
      [t("Handled by", "接待方"), state.handled_by === "human" ? t("staff", "人工客服") : t("the bot", "机器人")],
    ]),
  ];
}

export function actions(records) {
  const entry = ({ action, outcome, code, ...rest }) =>
    h(
      "details",
      h("summary.entry", h("code", action), tag(outcome, code ?? outcome)),
      h("pre", JSON.stringify(rest, null, 2)),
    );
  return records.length ? records.map(entry) : remark(t("None in this turn.", "本轮没有调用。"));
}

export function usage(ofTurn, ofEachTurn) {
  if (!ofEachTurn.length) return remark(t("No model was called.", "未调用模型。"));
  const columns = {
    calls: t("Calls", "调用"),
    input_tokens: t("In", "输入"),
    output_tokens: t("Out", "输出"),
    cost: t("Cost", "费用"),
  };
  const sum = (all, key) =>
    all.some((each) => key in each) ? count(all.reduce((total, each) => total + (each[key] ?? 0), 0)) : "–";
  const row = (name, all) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      Object.keys(columns).map((key) => h("td", sum(all, key))),
    );
  const heading = h(
    "tr",
    h("td"),
    Object.values(columns).map((name) => h("th", { scope: "col" }, name)),
  );
  return [
    h("table", heading, row(t("This turn", "本轮"), ofTurn ? [ofTurn] : []), row(t("In all", "合计"), ofEachTurn)),
    ofEachTurn.some((each) => each.estimated) && remark(t("Some counts are estimates.", "部分数值为估算。")),
  ];
}

/** The chain's stages, and under them the calls to the model and its tools, on one time axis. */
export function timeline(stages, spans) {
  const rows = [
    ...stages.map((stage) => ({ ...stage, label: [h("small", stage.order), stage.stage] })),
    ...spans.map((span) => ({ ...span, label: [h("small", "↳"), span.name], inner: true })),
  ];
  if (!rows.length) return remark(t("This turn did not need the chain.", "本轮未运行处理链。"));
  const timed = rows.filter((row) => row.start_ms != null);
  const start = Math.min(...timed.map((row) => row.start_ms));
  const length = Math.max(...timed.map((row) => row.start_ms + row.ms - start), 1);
  return h(
    "ol.timeline",
    rows.map((row) => timelineRow(row, start, length)),
  );
}

function timelineRow(row, start, length) {
  const { label, status, start_ms: from, ms, first_token_ms: first } = row;
  const bar = from != null && h(`i.${row.inner && status === "ok" ? "inner" : (TONES[status] ?? "plain")}`);
  if (bar)
    Object.assign(bar.style, {
      left: `min(${((from - start) / length) * 100}%, 100% - 3px)`,
      width: `${(ms / length) * 100}%`,
    });
  const remarks = [
    !["ok", "skipped"].includes(status) && status,
    row.error,
    first != null && t(`first token after ${Math.round(first)} ms`, `首个 token 用时 ${Math.round(first)} ms`),
    row.cut,
    row.notes,
  ]
    .flat()
    .filter(Boolean);
  return h(
    status === "skipped" ? "li.skipped" : "li",
    h("span.stage", label),
    h("span.track", bar),
    h("span.duration", status === "skipped" ? t("skipped", "跳过") : `${count(Math.round(ms))} ms`),
    remarks.length > 0 && h("span.remarks", remarks.join(" · ")),
  );
}

export function deliveries(replies, retry) {
  const caught = h("p.muted", link("_dev/caught", t("Mail and notifications caught locally", "本地截获的邮件和通知")));
  return [
    replies.length ? replyList(replies, retry) : remark(t("Nothing was sent to a channel.", "没有发往渠道的消息。")),
    isLocal() && caught,
  ];
}
