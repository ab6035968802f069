import { t } from "./language.js";

export const BASE = new URL("../../../", import.meta.url);
const SILENCE_MS = { plain: 35_000, stream: 130_000 }; // a little longer than the functions may take

export class ApiError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(status, detail) {
    super(detail ?? t("No connection.", "网络连接失败。"));
    this.status = status;
  }
}

/** A number that is shown as it was written, so that 19.90 is not 19.9. */
class Exact extends Number {
  constructor(source) {
    super(source);
    this.toString = () => source;
    this.toJSON = () => JSON.rawJSON(source);
  }
}

const parse = (text) =>
  JSON.parse(text, (key, value, { source } = {}) =>
    typeof value === "number" && source && source !== String(value) ? new Exact(source) : value,
  );

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const conversationPath = (id, rest = "") => `v1/conversations/${encodeURIComponent(id)}${rest}`;

const unanswered = () => Promise.reject(new ApiError(0));

async function respond(method, path, body, bearer, { patience = SILENCE_MS.plain, headers } = {}) {
  const response = await fetch(new URL(path, BASE), {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
    },
    credentials: "omit",
    signal: AbortSignal.timeout?.(patience),
  }).catch(unanswered);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `HTTP ${response.status}`);
}

const bodyOf = async (response) => parse((await response.text().catch(unanswered)) || "null");

export const request = async (method, path, body, bearer) => bodyOf(await respond(method, path, body, bearer));

/** Calls the API with a pass: `bearer()` gives its key or token, and `refused(bearer)` makes it get another. */
export class Api {
  constructor(pass) {
    this.pass = pass;
  }

  get(path) {
    return this.call("GET", path);
  }

  async call(method, path, body, headers) {
    return bodyOf(await this.#respond(method, path, body, { headers }));
  }

  async file(path) {
    return (await this.#respond("GET", path)).blob();
  }

  /** Yields `[event, data]` for each server-sent event. */
  async *stream(path, body) {
    const response = await this.#respond("POST", path, body, { patience: SILENCE_MS.stream });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", chunk; !(chunk = await reader.read().catch(unanswered)).done;) {
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop();
      for (const block of blocks) {
        const field = (name) =>
          block
            .split("\n")
            .find((line) => line.startsWith(`${name}: `))
            ?.slice(name.length + 2);
        if (field("data")) yield [field("event"), parse(field("data"))];
      }
    }
  }

  async #respond(method, path, body, options) {
    const bearer = await this.pass.bearer();
    try {
      return await respond(method, path, body, bearer, options);
    } catch (error) {
      if (error.status !== 401) throw error;
      this.pass.refused(bearer);
      return respond(method, path, body, await this.pass.bearer(), options);
    }
  }
}
