// A page is in Chinese or English. Each module keeps its own phrases, as `t("English", "中文")`.

let chinese = false;

/** Takes the first of the language tags that is given. */
export function speak(...tags) {
  chinese = /^zh/i.test(tags.find(Boolean) ?? "");
}

export const t = (english, inChinese) => (chinese ? inChinese : english);
export const locale = () => t("en", "zh-CN");

/** `texts` has a key for each of the bot's languages. */
export const tagAmong = (texts) => Object.keys(texts).find((tag) => tag.startsWith(t("en", "zh")));
export const inLanguage = (texts) =>
  typeof texts === "string" ? texts : (texts[tagAmong(texts)] ?? Object.values(texts)[0]);

export function timeOf(at) {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString(locale(), { ...day, hour: "numeric", minute: "2-digit" });
}
