// The inbox's lists. Each `load(api, limit)` resolves to rows; a row that is not a conversation's has a `tag`.

import { locale, t } from "../base/language.js";

const PAGE = 100;

async function conversations(api, query, limit, after = "") {
  const wanted = Math.min(limit, PAGE);
  const page = await api.get(`v1/conversations?${query}&limit=${wanted}&after=${after}`);
  const more = page.conversations.length === wanted && limit > wanted;
  return [...page.conversations, ...(more ? await conversations(api, query, limit - wanted, page.cursor) : [])];
}

async function problems(api, limit) {
  const [inDoubt, { replies }] = await Promise.all([
    conversations(api, "in_doubt=true", limit),
    api.get(`v1/undelivered?limit=${PAGE}`),
  ]);
  const tag = t("Not delivered", "未送达");
  const failed = replies.map((reply) => ({ id: reply.conversation_id, at: reply.at, words: reply.text, tag }));
  return oncePerConversation([...inDoubt, ...failed]);
}

async function approvals(api) {
  const page = await api.get(`v1/approvals?limit=${PAGE}&language=${locale()}`);
  const rows = page.approvals.map((each) => ({ id: each.conversation_id, opened_at: each.opened_at, words: each.ask }));
  return oncePerConversation(rows);
}

const oncePerConversation = (rows) => rows.filter((row, place) => rows.findIndex(({ id }) => id === row.id) === place);

/** `counted` lists are loaded at every poll, so that their tabs can show how long they are. */
export const lists = () => ({
  open: {
    title: t("Open", "待处理"),
    empty: t("Nobody is waiting.", "暂时没有顾客在等待。"),
    counted: true,
    load: (api) => conversations(api, "status=open", Infinity),
  },
  mine: {
    title: t("Mine", "我的"),
    empty: t("Nothing is assigned to you.", "没有分配给你的对话。"),
    load: (api) => conversations(api, "assignee=me", Infinity),
  },
  approvals: {
    title: t("Approvals", "待审批"),
    empty: t("Nothing is waiting for approval.", "没有待审批的操作。"),
    counted: true,
    load: approvals,
  },
  recent: {
    title: t("Recent", "最近"),
    empty: t("No conversations yet.", "还没有对话。"),
    paged: true,
    load: (api, limit) => conversations(api, "", limit),
  },
  problems: {
    title: t("Problems", "异常"),
    empty: t("No reply has failed, and no write is in doubt.", "没有发送失败的消息，也没有待核实的操作。"),
    counted: true,
    load: (api) => problems(api, PAGE),
  },
});

export const search = (words) => ({
  empty: t("Nothing found. Type a whole id, email address or phone number.", "没有结果。请输入完整的编号、邮箱或手机号。"),
  paged: true,
  load: (api, limit) => conversations(api, `q=${encodeURIComponent(words)}`, limit),
});
