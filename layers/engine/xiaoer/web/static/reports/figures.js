// Each figure, with how it is counted and a way to the conversations behind it.

import { h } from "../base/dom.js";
import { inLanguage, locale, t } from "../base/language.js";
import { barsByDay, sized } from "./charts.js";

const MOST_ROWS = 12;
const number = (value, digits = 0) => Number(value).toLocaleString(locale(), { maximumFractionDigits: digits });

function duration(seconds) {
  if (seconds < 90) return t(`${seconds} s`, `${seconds} 秒`);
  const [minutes, hours] = [number(seconds / 60), number(seconds / 3600, 1)];
  return seconds < 5400 ? t(`${minutes} min`, `${minutes} 分钟`) : t(`${hours} h`, `${hours} 小时`);
}

const OUTCOMES = [
  {
    key: "resolved",
    tone: "good",
    name: t("Resolved", "已解决"),
    how: t("Neither of the other two. The customer did not have to say so.", "不属于另外两类的会话，无需顾客确认。"),
  },
  {
    key: "handed_over",
    tone: "open",
    name: t("Handed over", "转人工"),
    how: t("A person was asked for, or stepped in.", "顾客要求人工，或客服主动介入。"),
  },
  {
    key: "unresolved",
    tone: "bad",
    name: t("Unresolved", "未解决"),
    how: t("A task was left unfinished, or the last request got no answer.", "任务未完成，或最后一个问题没有得到回答。"),
  },
];

/** `open(figure, title)` shows examples. */
export function figures(report, titles, open) {
  const opener = (figure, title, ...face) => h("button.figure", { onclick: () => open(figure, title) }, face);
  const card = (figure, title, value, note, how, chart) =>
    h("section.panel", h("h2", title), opener(figure, title, h("b", value), h("span", note)), chart, h("p.muted", how));
  const named = (name) => inLanguage(titles[name] ?? name);
  return {
    top: [sessions(report, opener), h("div.tiles", cards(report, card))],
    below: [topics(report, named, opener), tasks(report, named, opener)],
  };
}

function sessions(report, opener) {
  const title = t("Sessions", "会话");
  const share = (count) => (report.sessions ? `${number((100 * count) / report.sessions)}%` : "–");
  const outcome = ({ key, tone, name, how }) =>
    h(
      "div",
      h("h2", h(`i.key.${tone}`), name),
      opener(key, name, h("b", share(report[key])), h("span", number(report[key]))),
      h("p.muted", how),
    );
  const how = t(
    "Counted once closed by silence, on the day it began. Console chats are left out.",
    "会话超时结束后计入其开始当天，不含控制台对话。",
  );
  const all = h("div", h("h2", title), opener("sessions", title, h("b", number(report.sessions))), h("p.muted", how));
  const series = OUTCOMES.map((each) => ({ ...each, of: (day) => day[each.key] }));
  return h("section.panel.wide", h("div.outcomes", all, OUTCOMES.map(outcome)), barsByDay(title, report.days, series));
}

function cards({ days, rating, first_staff_reply: reply, writes, model }, card) {
  const one = (figure, title, value, note, how, of, shown) =>
    card(figure, title, value, note, how, barsByDay(title, days, [{ name: title, tone: "plain", of }], shown));
  const money = (cost) => number(cost, 4);
  return [
    one(
      "ratings",
      t("Rating", "评分"),
      rating.count ? `${number(rating.mean, 1)} / 5` : "–",
      t(`${number(rating.count)} given`, `${number(rating.count)} 条`),
      t("The mean of each session's last rating.", "各会话最后一次评分的平均值。"),
      (day) => day.rating.mean,
    ),
    one(
      "staff_replies",
      t("First staff reply", "人工首次回复"),
      reply.count ? duration(reply.mean_seconds) : "–",
      t(`${number(reply.count)} answered`, `${number(reply.count)} 次`),
      t("The mean wait from asking for a person, closed hours included.", "从要求人工起的平均等待时间，含非工作时间。"),
      (day) => day.first_staff_reply.mean_seconds,
      duration,
    ),
    one(
      "write_done",
      t("Writes", "写操作"),
      number(writes.done),
      t(`${writes.failed} failed, ${writes.unknown} to staff`, `${writes.failed} 次失败，${writes.unknown} 次转人工`),
      t("Refunds and other changes that the shop's system confirmed.", "店铺系统已确认的退款等变更。"),
      (day) => day.writes.done,
    ),
    one(
      "model_calls",
      t("Model cost", "模型费用"),
      money(model.cost),
      t(`${number(model.tokens)} tokens`, `${number(model.tokens)} token`),
      t("Tokens used, at the prices in bot.yaml.", "所用 token 按 bot.yaml 中的价格计算。"),
      (day) => day.model.cost,
      money,
    ),
  ];
}

const panel = (title, how, rows) =>
  h(
    "section.panel",
    h("h2", title),
    h("p.muted", how),
    rows.length ? h("ul.rows", rows) : h("p.notice", t("Nothing yet.", "暂无数据。")),
  );

function topics(report, named, opener) {
  const counts = Object.entries(report.topics).sort(([, a], [, b]) => b - a);
  const row = ([name, count]) => {
    const title = name === "search" ? t("Other questions answered from files", "其他由文档回答的问题") : named(name);
    const bar = h("div.meter", sized(h("i.plain"), "width", count / counts[0][1]));
    return h("li", opener(`topic:${name}`, title, h("span", title), h("span", number(count))), bar);
  };
  const how = t("The sessions in which each came up.", "涉及各主题的会话数。");
  return panel(t("Topics", "主题"), how, counts.slice(0, MOST_ROWS).map(row));
}

function tasks(report, named, opener) {
  const places = { confirm: t("the confirmation", "确认"), checking: t("the check", "核实"), queued: t("the queue", "排队") };
  const row = ([flow, { started, finished, cancelled, left_at: left }]) => {
    const title = named(flow);
    const leaving = Object.entries(left).map(([place, count]) => {
      const where = Object.hasOwn(places, place) ? places[place] : named(`${flow}.${place}`).replace(`${flow}.`, "");
      const words = t(`${count} left at ${where}`, `${count} 次停在${where}`);
      return opener(`left:${flow}:${place}`, title, h("span.tag.bad", words));
    });
    const given = cancelled > 0 && h("span.tag", t(`${cancelled} cancelled`, `${cancelled} 次取消`));
    const done = t(`${finished} of ${started} finished`, `${started} 次中完成 ${finished} 次`);
    return h(
      "li",
      opener(`started:${flow}`, title, h("span", title), h("span", done)),
      h("div.meter", sized(h("i.good"), "width", Math.min(finished / (started || 1), 1))),
      h("div.leaving", leaving, given && opener(`cancelled:${flow}`, title, given)),
    );
  };
  const how = t(
    "Finished means that the flow reached an end. Left is the question that was open when the session closed.",
    "“完成”指流程走到结束；“停在”指会话结束时尚未回答的问题。",
  );
  return panel(t("Tasks", "任务"), how, Object.entries(report.tasks).map(row));
}
