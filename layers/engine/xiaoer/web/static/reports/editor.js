// Writing one live answer. It is tried before it is saved, so that taking another's questions is never unseen.

import { newId } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { showDialog } from "../pages/shell.js";

function describe({ kind, name }) {
  return {
    flow: t(`the task “${name}”`, `任务“${name}”`),
    intent: t(`the intent “${name}”`, `意图“${name}”`),
    file: t(`the file ${name}`, `文件 ${name}`),
    answer: t("another live answer", "另一条即时回答"),
    other: t("the bot's own phrases", "内置话术"),
  }[kind];
}

function outcome({ question, then }, id) {
  const isOwn = then.kind === "answer" && then.name === id;
  const elsewhere = describe(then) && t(`Goes to ${describe(then)}`, `由${describe(then)}处理`);
  const words = isOwn ? t("Gets this answer", "得到此回答") : elsewhere || t("Gets no answer", "得不到回答");
  return h("li.entry", h("span", question), h(`span.tag.${isOwn ? "good" : "open"}`, words));
}

const taken = ({ question, now }) =>
  h(
    "li",
    h("p.warning", t(`It would take “${question}” from ${describe(now)}.`, `“${question}”现由${describe(now)}处理，保存后将改用此回答。`)),
    now.text && h("p.preview", now.text),
  );

/** `stored` has the questions to start from, and the rest if the answer exists. */
export function editAnswer(api, stored, onChange) {
  const id = stored.id ?? newId();
  const path = `v1/answers/${encodeURIComponent(id)}`;
  let version = stored.version;
  let tried = null; // the wording whose trial is on screen
  const questions = h("textarea", { rows: 3, required: true }, stored.questions.join("\n"));
  const answer = h("textarea", { rows: 5, required: true, maxlength: 4000 }, stored.answer);
  const other = h("input", { maxlength: 300 });
  const results = h("ul.stack", { role: "status" });
  const warning = h("p.warning", { role: "alert" });
  const wording = () => ({ questions: questions.value.split("\n").filter((line) => line.trim()), answer: answer.value });
  const unchanged = () => (version ? { "If-Match": `"${version}"` } : { "If-None-Match": "*" });

  async function tryIt() {
    const draft = wording();
    const trial = await api.call("POST", `${path}/trial`, { ...draft, also: [other.value.trim()].filter(Boolean) });
    tried = JSON.stringify(draft);
    fill(results, trial.takes.map(taken), trial.questions.map((each) => outcome(each, id)));
    return !trial.takes.length && trial.questions.every(({ then }) => then.name === id);
  }

  async function save() {
    if (tried !== JSON.stringify(wording()) && !(await tryIt())) {
      fill(warning, t("Read the above. To go ahead, press Save again.", "请先查看上面的结果；确认无误后再次点击保存。"));
      return;
    }
    await api.call("PUT", path, wording(), unchanged());
    await finish();
  }

  async function remove() {
    await api.call("DELETE", path, undefined, unchanged());
    await finish();
  }

  async function finish() {
    await onChange();
    dialog.close();
  }

  /** The draft stays, beside what the other person saved. */
  async function showTheirs() {
    const theirs = await api.get(path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    version = theirs?.version;
    fill(results, theirs && h("li", h("strong", theirs.questions.join(" · ")), h("p", theirs.answer)));
    const what = theirs
      ? t(`${theirs.updated_by} has just saved the above.`, `${theirs.updated_by} 刚刚保存了上面的内容。`)
      : t("Someone has just deleted this answer.", "这条回答刚被删除。");
    fill(warning, `${what} ${t("Press again to go ahead all the same.", "如仍要继续，请再点一次。")}`);
  }

  const doing = (work) => async (event) => {
    event.preventDefault();
    if (work !== remove && !form.reportValidity()) return;
    fill(warning);
    buttons.disabled = true;
    await work()
      .catch((error) => (error.status === 412 ? showTheirs() : Promise.reject(error)))
      .catch((error) => fill(warning, error.message));
    buttons.disabled = false;
  };
  const buttons = h(
    "fieldset.actions",
    stored.id && h("button.quiet", { onclick: doing(remove) }, t("Delete", "删除")),
    h("button.secondary", { onclick: () => dialog.close() }, t("Cancel", "取消")),
    h("button.secondary", { onclick: doing(tryIt) }, t("Try it", "试一试")),
    h("button.primary", { onclick: doing(save) }, t("Save", "保存")),
  );
  const form = h(
    "form",
    { onsubmit: doing(tryIt) },
    h("label", t("How customers ask it, one on each line", "顾客的问法，每行一个"), questions),
    h("label", t("The answer", "回答内容"), answer),
    h("label", t("Another message to try it on (optional)", "再用一句话试试（可选）"), other),
    results,
    warning,
    buttons,
  );
  const dialog = showDialog(t("Live answer", "即时回答"), form);
  (stored.questions.length ? answer : questions).focus();
}
