// How a message was read: its spans and clauses, and the readings that competed for them.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { meter, remark } from "./panels.js";

export function reading({ input, debug }) {
  if (!debug.reading) return remark(t("There were no words to read.", "本轮没有需要理解的文字。"));
  const characters = [...(input?.text ?? input?.payload ?? "")]; // the places count code points
  const cut = (start, end) => characters.slice(start, end).join("");
  const { spans, clauses, readings } = debug.reading;

  const marked = ([start, end]) => {
    let place = start;
    const parts = spans
      .filter(([, from]) => start <= from && from < end)
      .flatMap(([kind, from, to]) => [cut(place, from), h("mark", cut(from, (place = to)), h("small", kind))]);
    return h("li", parts, cut(place, end));
  };
  const row = ({ kind, label, clauses: places, score, chosen }) =>
    h(
      chosen ? "tr.chosen" : "tr",
      h("td", places.map((place) => place + 1).join("+")),
      h("td", kind.replace("_", " "), label && [" ", h("code", label)], chosen && h("span.tick", { title: t("chosen", "已选") }, " ✓")),
      h("td", h("span.confidence", meter(score), Number(score).toFixed(2))),
    );
  const headings = [t("Clause", "分句"), t("Reading", "解读"), t("Score", "得分")];
  return [
    h("ol.clauses", clauses.map(marked)),
    h("table.readings", h("thead", h("tr", headings.map((words) => h("th", words)))), h("tbody", readings.map(row))),
  ];
}
