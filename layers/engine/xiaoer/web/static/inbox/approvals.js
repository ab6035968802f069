// A write that waits for a supervisor, above its conversation.

import { h } from "../base/dom.js";
import { t, timeOf } from "../base/language.js";

/** Without `decide`, the reader may only look. */
export function approvalNode({ id, ask, opened_at: since }, decide) {
  const button = (kind, approved, title) =>
    h(`button.${kind}`, { onclick: (event) => event.detail < 2 && decide(id, approved) }, title);
  const choices = decide
    ? h("div.choices", button("primary", true, t("Approve", "同意")), button("secondary", false, t("Decline", "拒绝")))
    : h("p.muted", t("Only a supervisor can decide.", "只有主管可以审批。"));
  const heading = t(`Waiting for approval since ${timeOf(since)}`, `${timeOf(since)} 起等待审批`);
  return h("section.approval", h("strong", heading), h("p", { dir: "auto" }, ask), choices);
}
