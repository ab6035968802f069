// The replies that leave the stack by a channel, as the console and the inbox list them.

import { conversationPath } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";

export const latestReplies = async (api, id) => (await api.get(conversationPath(id, "/replies"))).replies;
export const sendAgain = (api, id, reply) => api.call("POST", conversationPath(id, `/replies/${reply.id}/retry`));

export function replyList(replies, retry) {
  const statuses = {
    pending: ["open", t("pending", "待发送")],
    sent: ["good", t("sent", "已发送")],
    failed: ["bad", t("failed", "失败")],
  };
  const entry = (reply) => {
    const [tone, words] = statuses[reply.status];
    const tries = t(`Tries: ${reply.tries}.`, `已尝试 ${reply.tries} 次。`);
    return h(
      "li",
      h("p.entry", h("code", [reply.channel, reply.tool].filter(Boolean).join(" · ")), h(`span.tag.${tone}`, words)),
      h("p.preview", { title: reply.text }, reply.text),
      (reply.reason || reply.tries > 1) && h("p.muted", tries, " ", reply.reason),
      reply.status === "failed" && h("button.secondary", { onclick: () => retry(reply) }, t("Send again", "重新发送")),
    );
  };
  return h("ol.stack", replies.map(entry));
}
