// A page is in Chinese or English. Each module keeps its own phrases, as `t("English", "中文")`.

let chinese = false;

/** Takes the first of the language tags that is given. */
export function speak(...tags) {
  chinese = /^zh/i.test(tags.find(Boolean) ?? "");
}

export const t = (english, inChinese) => (chinese ? inChinese : english);
export const locale = () => t("en", "zh-CN");

/** From an object with a key for each of the bot's languages. */
export function inLanguage(texts) {
  if (typeof texts === "string") return texts;
  return texts[Object.keys(texts).find((tag) => tag.startsWith(t("en", "zh")))] ?? Object.values(texts)[0];
}

export function timeOf(at) {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString(locale(), { ...day, hour: "numeric", minute: "2-digit" });
}
