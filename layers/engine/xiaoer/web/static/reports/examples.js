import { fill, h } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";
import { showDialog } from "../pages/shell.js";

export const inboxLink = (id, ...face) =>
  h("a", { href: `inbox#${encodeURIComponent(id)}`, target: "_blank" }, face.length ? face : id);

export async function showExamples(api, period, figure, title) {
  const content = h("div", h("div.notice", h("i.spinner")));
  const close = h("button.secondary", { onclick: () => dialog.close() }, t("Close", "关闭"));
  const hint = h("p", t("Recent conversations behind this figure.", "与此数据相关的近期对话。"));
  const dialog = showDialog(title, hint, content, h("div.actions", close));
  const row = ({ conversation_id: id, at, text, score }) =>
    h(
      "li",
      h("div.entry", inboxLink(id), h("time.muted", timeOf(at))),
      score && h("p", `${"★".repeat(score)}${"☆".repeat(5 - score)} ${text}`),
    );
  try {
    const { examples } = await api.get(`v1/reports/examples?${period}&figure=${encodeURIComponent(figure)}`);
    fill(content, examples.length ? h("ul.stack", examples.map(row)) : h("p.notice", t("None are kept.", "没有可查看的对话。")));
  } catch (error) {
    fill(content, h("p.warning", { role: "alert" }, error.message));
  }
}
