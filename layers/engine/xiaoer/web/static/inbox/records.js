// Notes, and who did what, shown among the turns.

import { h } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";

function wordsOf({ act, text }) {
  const assigned = text ? t(`assigned it to ${text}`, `分配给了 ${text}`) : t("unassigned it", "取消了分配");
  const words = {
    took_over: t("took over", "接管了对话"),
    handed_back: t("handed back to the bot", "交还给了机器人"),
    opened: t("opened a request", "标记为待处理"),
    closed: t("closed the request", "结束了处理"),
    settled: t("settled the write in doubt", "核实了结果未知的操作"),
    sent_again: t("sent a reply again", "重新发送了消息"),
    approved: t(`approved: ${text}`, `同意了：${text}`),
    declined: t(`declined: ${text}`, `拒绝了：${text}`),
    assigned,
  };
  return words[act] ?? `${act} ${text}`;
}

export function recordNode(record) {
  const who = record.by.name ?? (record.by.role === "shop" ? t("The shop", "店铺") : t("Staff", "客服"));
  if (record.act !== "noted") return h("p.record", `${who} ${wordsOf(record)} · ${timeOf(record.at)}`);
  const heading = `${t("Private note", "内部备注")} · ${who} · ${timeOf(record.at)}`;
  return h("aside.note", h("strong", heading), h("p", { dir: "auto" }, record.text));
}
