// The owner's page: how the bot is doing, what it could not answer, and the answers that mend that.

import { Api } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { KeyPass } from "../pages/keys.js";
import { showPage, showStaffLinks } from "../pages/shell.js";
import { Answers } from "./answers.js";
import { showExamples } from "./examples.js";
import { figures } from "./figures.js";

const DAY_MS = 86_400_000;

const pass = new KeyPass({ staffWillDo: true });
const api = new Api(pass);
const dateBox = (label) => h("input", { type: "date", "aria-label": label, onchange: refresh });
const [first, last] = [dateBox(t("From", "开始日期")), dateBox(t("To", "结束日期"))];
const warning = h("p.warning", { role: "alert" });
const report = h("div.figures", h("div.notice", h("i.spinner")));
const breakdowns = h("div.pair");
const period = () =>
  new URLSearchParams(Object.entries({ from: first.value, to: last.value }).filter(([, day]) => day)).toString();
const answers = new Answers(api, period, (table) => exportButton(table));
let today = null; // in the bot's time zone
let asked = 0;

async function refresh() {
  const mine = ++asked;
  try {
    const [found, flows] = await Promise.all([api.get(`v1/reports?${period()}`), api.get("v1/reports/titles")]);
    if (mine !== asked) return;
    [first.value, last.value] = [found.days[0].date, found.days.at(-1).date];
    today ??= last.value;
    const { top, below } = figures(found, flows, (figure, title) => showExamples(api, period(), figure, title));
    fill(warning);
    fill(report, top);
    fill(breakdowns, below);
    await answers.refresh();
  } catch (error) {
    const needsMore = t("This page needs a supervisor's key or the API key.", "此页面需要主管密钥或 API 密钥。");
    fill(warning, error.status === 403 ? needsMore : error.message);
    if (!today) fill(report);
  }
}

function lastDays(count) {
  const onclick = () => {
    if (!today) return;
    [first.value, last.value] = [new Date(Date.parse(today) - (count - 1) * DAY_MS).toISOString().slice(0, 10), today];
    refresh();
  };
  return h("button.quiet", { onclick }, t(`${count} days`, `${count} 天`));
}

function exportButton(table, label = "CSV") {
  const onclick = async () => {
    try {
      const href = URL.createObjectURL(await api.file(`v1/reports/${table}.csv?${period()}`));
      h("a", { href, download: `${table}-${first.value}-${last.value}.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      fill(warning, error.message);
    }
  };
  return h("button.secondary", { onclick }, icon("save"), label);
}

const toolbar = h(
  "div.toolbar",
  h("div.dates", first, "–", last),
  h("div", [7, 30, 90].map(lastDays)),
  h("div.exports", exportButton("days", t("Days", "每日数据")), exportButton("ratings", t("Ratings", "评价"))),
);
showPage("reports", h("main.reports", h("div.sheet", toolbar, warning, report, answers.node, breakdowns)), pass.signOut);
showStaffLinks();
refresh();
