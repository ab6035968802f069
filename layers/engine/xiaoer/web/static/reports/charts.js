// Bars by day. Sizes are set through `style` objects, which the page's content security policy allows.

import { h } from "../base/dom.js";
import { locale } from "../base/language.js";

const dayName = (date) => new Date(date).toLocaleDateString(locale(), { month: "short", day: "numeric", timeZone: "UTC" });

export function sized(node, side, share) {
  node.style[side] = `${share * 100}%`;
  return node;
}

/** Each of `series` is `{name, tone, of(day)}`, and they are stacked. `shown` words a value. */
export function barsByDay(title, days, series, shown = String) {
  const total = (day) => series.reduce((sum, { of }) => sum + Number(of(day) ?? 0), 0);
  const most = Math.max(...days.map(total));
  const column = (day) => {
    const parts = series.filter(({ of }) => Number(of(day)) > 0);
    const words = [dayName(day.date), ...parts.map(({ name, of }) => `${name} ${shown(of(day))}`)].join(" · ");
    const bars = parts.map(({ tone, of }) => sized(h(`i.${tone}`), "height", of(day) / most));
    return h("li", { title: words, "aria-label": words }, bars);
  };
  return h(
    "div.chart",
    h("span.most", most ? shown(most) : ""),
    h("ol", { "aria-label": title }, days.map(column)),
    h("div.axis", h("span", dayName(days[0].date)), h("span", dayName(days.at(-1).date))),
  );
}
