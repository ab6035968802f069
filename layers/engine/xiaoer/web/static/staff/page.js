// Who has a key to the inbox: add a member of staff, or revoke their key.

import { Api } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { KeyPass } from "../pages/keys.js";
import { showDialog, showPage, showStaffLinks } from "../pages/shell.js";

const pass = new KeyPass();
const api = new Api(pass);
const roles = { agent: t("Agent", "客服"), supervisor: t("Supervisor", "主管") };
const list = h("ul.stack");
const warning = h("p.warning", { role: "alert" });
const name = h("input", { required: true, maxlength: 64, autocomplete: "off" });
const role = h(
  "select",
  Object.entries(roles).map(([value, title]) => h("option", { value }, title)),
);

const showing = (change) => change.then(show).catch((error) => fill(warning, error.message));

async function show() {
  const { staff } = await api.get("v1/staff");
  fill(warning);
  fill(list, staff.length ? staff.map(entry) : h("li.muted", t("Nobody has a key yet.", "还没有添加客服。")));
}

const entry = (member) =>
  h(
    "li.entry",
    h("strong", member.name),
    h("span.tag", roles[member.role]),
    h("button.quiet", { onclick: () => revoke(member) }, t("Revoke", "停用")),
  );

function add(event) {
  event.preventDefault();
  showing(api.call("POST", "v1/staff", { name: name.value, role: role.value }).then(showKey));
}

function showKey(member) {
  name.value = "";
  const box = h("input", { readonly: true, value: member.key, onfocus: () => box.select() });
  const dialog = showDialog(
    member.name,
    h("p", t("Give them this key for the inbox. It is shown only now.", "请把密钥交给对方，用于登录客服台。密钥只显示这一次。")),
    h("label", t("Key", "密钥"), box),
    h("div.answers", h("button.primary", { onclick: () => dialog.close() }, t("Done", "完成"))),
  );
}

function revoke(member) {
  const confirmed = () => {
    dialog.close();
    showing(api.call("DELETE", `v1/staff/${member.id}`));
  };
  const dialog = showDialog(
    t(`Revoke the key of ${member.name}?`, `停用 ${member.name} 的密钥？`),
    h("p", t("It stops working at once. What they wrote keeps their name.", "密钥立即失效，已有记录仍保留其姓名。")),
    h(
      "div.answers",
      h("button.secondary", { onclick: () => dialog.close() }, t("Cancel", "取消")),
      h("button.primary", { onclick: confirmed }, t("Revoke the key", "停用密钥")),
    ),
  );
}

const about = t(
  "Each has a key of their own. An agent answers customers, and a supervisor also approves and reads reports.",
  "每人一把密钥。客服负责回复顾客，主管还可以审批和查看报表。",
);
const form = h(
  "form",
  { onsubmit: add },
  h("label", t("Name", "姓名"), name),
  h("label", t("Role", "角色"), role),
  h("button.primary", { type: "submit" }, t("Add", "添加")),
);
const section = h("section", h("h2", t("Staff", "客服人员")), h("p.muted", about), form, warning, list);
showPage("staff", h("main.staff", section), pass.signOut);
showStaffLinks();
showing(Promise.resolve());
