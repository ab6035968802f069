import { fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { showDialog } from "../pages/shell.js";

export async function saveAsTest(api, conversationId) {
  const content = h("div.saving", h("div.notice", h("i.spinner")));
  const dialog = showDialog(t("Save as a test", "保存为测试"), content);
  const close = h("button.secondary", { onclick: () => dialog.close() }, t("Close", "关闭"));
  try {
    const { yaml } = await api.get(`v1/console/test?conversation_id=${encodeURIComponent(conversationId)}`);
    const href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
    const file = `${conversationId.replace(/[^\w-]/g, "_")}.yaml`;
    const download = h("a.primary", { href, download: file }, icon("save"), t("Download", "下载"));
    const hint = t(
      "Put the file in the bot's tests/ folder and run xiaoer test. It holds what was said and what the shop answered, so look it over for personal data.",
      "把文件放进机器人的 tests/ 目录，再运行 xiaoer test。文件包含对话内容和店铺接口的返回值，请先检查其中的个人信息。",
    );
    dialog.addEventListener("close", () => URL.revokeObjectURL(href));
    fill(content, h("p", hint), h("pre", { tabindex: 0 }, yaml), h("div.actions", close, download));
    download.focus();
  } catch (error) {
    fill(content, h("p.warning", { role: "alert" }, error.message), h("div.actions", close));
  }
}
