// Saved replies: pick one for the box, or add and delete them.

import { newId } from "../base/api.js";
import { fill, h, iconButton } from "../base/dom.js";
import { t } from "../base/language.js";
import { showDialog } from "../pages/shell.js";

/** `draft` is offered as the text of a new one. */
export function showSavedReplies(api, draft, onPick) {
  const list = h("ul.stack.saved");
  const warning = h("p.warning", { role: "alert" });
  const title = h("input", { required: true, maxlength: 64 });
  const text = h("textarea", { required: true, maxlength: 4000, rows: 3 }, draft);
  const showing = (change) => change.then(show).catch((error) => fill(warning, error.message));

  const entry = (reply) => {
    const pick = () => {
      dialog.close();
      onPick(reply.text);
    };
    const remove = () => showing(api.call("DELETE", `v1/saved-replies/${reply.id}`));
    return h(
      "li",
      h("button.pick", { onclick: pick }, h("strong", reply.title), h("span.preview", reply.text)),
      iconButton("close", t(`Delete ${reply.title}`, `删除 ${reply.title}`), remove),
    );
  };
  async function show() {
    const { replies } = await api.get("v1/saved-replies");
    fill(warning);
    fill(list, replies.length ? replies.map(entry) : h("li.muted", t("None yet.", "还没有快捷回复。")));
  }
  function onsubmit(event) {
    event.preventDefault();
    const saving = api.call("PUT", `v1/saved-replies/${newId()}`, { title: title.value, text: text.value });
    showing(saving.then(() => (title.value = text.value = "")));
  }

  const save = h("button.secondary", { type: "submit" }, t("Save for everyone", "保存给所有客服"));
  const fields = [h("label", t("Title", "标题"), title), h("label", t("Text", "内容"), text)];
  const done = h("button.quiet", { onclick: () => dialog.close() }, t("Cancel", "取消"));
  const dialog = showDialog(t("Saved replies", "快捷回复"), list, h("form", { onsubmit }, fields, warning, save, done));
  showing(Promise.resolve());
}
