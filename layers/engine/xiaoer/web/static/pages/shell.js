// What the chat page, the console and the inbox share: the language, and the bar at the top.

import { fill, h, seal } from "../base/dom.js";
import { locale, speak, t } from "../base/language.js";
import { inBrowser } from "../base/storage.js";

const chosenLanguage = inBrowser("language");
speak(chosenLanguage.get(), navigator.language);

const pages = {
  "./": t("Chat", "对话"),
  console: t("Console", "控制台"),
  inbox: t("Inbox", "客服台"),
  reports: t("Reports", "报表"),
  staff: t("Staff", "人员"),
};
const links = h("nav", { hidden: true, "aria-label": t("Pages", "页面") });

function switchLanguage() {
  chosenLanguage.set(t("zh", "en"));
  location.reload();
}

export function showPage(address, main, ...tools) {
  document.documentElement.lang = locale();
  document.title = `${pages[address]} · xiaoer`;
  fill(
    links,
    Object.entries(pages).map(([href, name]) => h("a", { href, "aria-current": href === address && "page" }, name)),
  );
  const language = h("button.quiet", { lang: t("zh-CN", "en"), onclick: switchLanguage }, t("中文", "English"));
  fill(
    document.body,
    h("header.bar", h("h1", seal(), h("span", "xiaoer")), links, h("div.bar-tools", tools, language)),
    main,
  );
}

/** A guest has no use for them. */
export function showStaffLinks() {
  links.hidden = false;
}

/** A modal dialog, which is removed when it closes. */
export function showDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", title), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A box in which to type a conversation's id. The address holds the id, so that it can be passed on. */
export function conversationFinder() {
  const label = t("Open a conversation by id", "按 ID 打开对话");
  const box = h("input", { type: "search", required: true, maxlength: 256, placeholder: label, "aria-label": label });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = encodeURIComponent(box.value.trim());
    box.value = "";
  };
  return h("form.finder", { role: "search", onsubmit }, box);
}

export function conversationInAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}
