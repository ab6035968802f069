// How a customer gets a token, and gets another when it runs out.

import { request } from "../base/api.js";
import { inBrowser } from "../base/storage.js";

const RENEW_AFTER_MS = 10 * 60_000;

export class TokenPass {
  #held;
  #since;
  #token;

  /** `issue` resolves to `{token, sender_id}`. */
  constructor(issue) {
    this.issue = issue;
  }

  async bearer() {
    return (await this.#current()).token;
  }

  async senderId() {
    return (await this.#current()).sender_id;
  }

  refused(token) {
    if (token === this.#token) this.#held = this.#token = null;
  }

  #current() {
    if (!this.#held || Date.now() - this.#since > RENEW_AFTER_MS) {
      this.#since = Date.now();
      this.#held = this.issue();
      this.#held.then(
        ({ token }) => (this.#token = token),
        () => (this.#held = null),
      );
    }
    return this.#held;
  }
}

export const storedGuest = inBrowser("guest");

/** Renews the guest that this browser was, or makes a new one if that token has run out. */
export function issueGuest() {
  // One tab at a time, or tabs that start together would each make a guest.
  return navigator.locks ? navigator.locks.request("xiaoer guest", renewGuest) : renewGuest();
}

async function renewGuest() {
  const earlier = storedGuest.get();
  const issued = await request("POST", "v1/guests", null, earlier).catch((error) => {
    if (error.status !== 401 || !earlier) throw error;
    return request("POST", "v1/guests");
  });
  storedGuest.set(issued.token);
  return issued;
}
