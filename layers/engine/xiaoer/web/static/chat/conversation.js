// One conversation as a page knows it: the stored turns, and the messages that are still on their way.

import { ApiError, conversationPath, newId } from "../base/api.js";
import { Poller, easing } from "../base/poller.js";
import { inTab } from "../base/storage.js";

const LIVE_FOR_MS = 600_000;

/** Each poll is billed, so it is quick only while the stack says that something is about to come. */
function waitMs({ expecting, error }, quietMs) {
  if (error || expecting === undefined) return easing(quietMs, 20_000);
  if (expecting === "soon") return quietMs < LIVE_FOR_MS ? 2000 : 15_000;
  if (expecting === "later") return quietMs < LIVE_FOR_MS ? 15_000 : 60_000;
  return Math.min(Math.max(quietMs * 2, 45_000), 600_000); // staff or the shop may still write unasked
}

/** Fires "change". A turn that is on its way also has `body`, and `progress` or `error`. */
export class Conversation extends EventTarget {
  loaded = false;
  error = null; // of the last poll
  expecting; // "soon", "later" or null. Only a customer's token is told
  invitation = null; // to give a rating: the id of the turn that made it
  #stored = new Map();
  #local = new Map();
  #cursor = "0";
  #own = new Set(); // the ids of the staff messages that were written here
  #sending = Promise.resolve();

  constructor(api, id, { asStaff = false } = {}) {
    super();
    Object.assign(this, { api, id, asStaff });
    this.unsent = inTab(`unsent ${asStaff ? "to" : "from"} ${id}`);
    for (const body of this.unsent.get() ?? [])
      this.#local.set(body.message_id, { ...this.#draft(body), error: new ApiError(0) });
    const pace = asStaff ? { slowestMs: 4000 } : { waitMs: (quietMs) => waitMs(this, quietMs) };
    this.poller = new Poller(() => this.#poll(), pace);
  }

  get turns() {
    return [
      ...this.#stored.values(),
      ...[...this.#local.values()].filter((turn) => !this.#stored.has(turn.message_id)),
    ];
  }

  /** `content` has a `payload`, an `object`, or `text` and `attachments`. */
  send(content, inReplyTo = this.turns.findLast((turn) => turn.messages.length)?.message_id) {
    return this.retry(this.#draft({ ...content, message_id: newId(), sender_id: this.id, in_reply_to: inReplyTo }));
  }

  /** As staff. It is held back if a colleague has written a turn that is not among those `seen`. */
  reply(content, seen) {
    return this.retry(this.#draft({ ...content, message_id: newId() }), seen);
  }

  linkTo(attachment) {
    const query = new URLSearchParams({ conversation_id: this.id });
    return this.api.get(`v1/attachments/${attachment}?${query}`).then(({ url }) => url);
  }

  /** The body is sent unchanged, so the bot acts on it once however often it arrives. */
  retry(turn, seen = this.turns) {
    Object.assign(turn, { error: null, progress: { text: "", thinking: "", tools: {} } });
    this.#local.set(turn.message_id, turn);
    this.#changed();
    return (this.#sending = this.#sending.then(() => this.#deliver(turn, seen)));
  }

  discard(turn) {
    this.#local.delete(turn.message_id);
    this.#changed();
  }

  #draft(body) {
    const said = this.asStaff
      ? { author: "staff", input: null, messages: body.text ? [{ text: body.text }] : [] }
      : { author: "bot", input: body, messages: [] };
    const attachments = body.attachments?.map((id) => ({ id }));
    return { ...said, attachments, message_id: body.message_id, at: new Date().toISOString(), body };
  }

  async #deliver(turn, seen) {
    try {
      if (this.asStaff) await this.#post(turn, seen);
      else turn.messages = await this.#stream(turn);
      turn.body = this.error = null;
    } catch (error) {
      turn.error = error;
    }
    turn.progress = null;
    this.#changed();
    if (this.expecting === null && !turn.error && !turn.attachments) this.poller.later();
    else this.poller.now();
  }

  async #post(turn, seen) {
    this.#own.add(turn.message_id);
    if (!this.loaded) await this.#poll();
    const isNews = ({ author, message_id: id }) =>
      author === "staff" && !this.#own.has(id) && !seen.some((known) => known.message_id === id);
    if (seen.length && [...this.#stored.values()].some(isNews)) throw new ApiError(409);
    await this.api.call("POST", conversationPath(this.id, "/messages"), { ...turn.body, after: this.#cursor });
    await this.#poll(); // under a shared key, the next reply would be held back by this one
  }

  async #stream(turn) {
    const { progress } = turn;
    let problem;
    for await (const [event, data] of this.api.stream("v1/messages/stream", turn.body)) {
      if (event === "done") this.expecting = data.expecting;
      if (event === "done") this.invitation = data.ask_for_rating ? turn.message_id : null;
      if (event === "done" && (data.messages.length || !problem)) return data.messages; // after an error, a fallback
      if (event === "error") [problem, progress.text] = [data, ""];
      if (event === "tool_call") progress.tools[data.id] = data;
      if (event === "text" || event === "thinking") progress[event] += data.text;
      this.dispatchEvent(new Event("change"));
    }
    throw new ApiError(problem?.status ?? 0, problem?.detail);
  }

  async #poll() {
    const cursor = this.#cursor;
    try {
      for (let more = true; more;) {
        const page = await this.api.get(conversationPath(this.id, `/turns?limit=1000&after=${this.#cursor}`));
        for (const turn of page.turns) {
          this.#stored.set(turn.message_id, turn); // an amended turn comes again, and keeps its place
          this.#local.delete(turn.message_id);
        }
        this.#cursor = String(Math.max(this.#cursor, page.cursor));
        this.expecting = page.expecting;
        more = !this.loaded && page.turns.length > 0;
      }
      Object.assign(this, { loaded: true, error: null });
    } catch (error) {
      this.error = error;
    }
    this.#changed();
    return cursor !== this.#cursor;
  }

  #changed() {
    const bodies = [...this.#local.values()].map((turn) => turn.body).filter(Boolean);
    this.unsent.set(bodies.length ? bodies : null);
    this.dispatchEvent(new Event("change"));
  }
}
