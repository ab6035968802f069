const FASTEST_MS = 1500;

export const easing = (quietMs, slowestMs) => Math.min(Math.max(quietMs / 10, FASTEST_MS), slowestMs);

/** Repeats a job while the page is visible, and ever less often while nothing happens: each poll is a Lambda call. */
export class Poller {
  #timer;
  #running = false;
  #wantedAgain = false;
  #stopped = false;
  #lastNews = Date.now();
  #onVisible = () => document.hidden || this.now();

  /** `job` resolves to true if it found something new. `waitMs` is given how long nothing has happened. */
  constructor(job, { slowestMs = 20_000, whileHidden = false, waitMs } = {}) {
    waitMs ??= (quietMs) => easing(quietMs, slowestMs);
    Object.assign(this, { job, waitMs, whileHidden });
    document.addEventListener("visibilitychange", this.#onVisible);
  }

  now() {
    this.#lastNews = Date.now();
    return this.#run();
  }

  /** Starts the wait afresh, for when the news came another way. */
  later() {
    this.#lastNews = Date.now();
    if (!this.#running) this.#runIn(this.waitMs(0));
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    document.removeEventListener("visibilitychange", this.#onVisible);
  }

  async #run() {
    this.#wantedAgain = this.#running;
    if (this.#running || this.#stopped) return;
    clearTimeout(this.#timer);
    this.#running = true;
    try {
      if (await this.job()) this.#lastNews = Date.now();
    } finally {
      this.#running = false;
      this.#runIn(this.#wantedAgain ? 0 : this.waitMs(Date.now() - this.#lastNews));
    }
  }

  #runIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.whileHidden || !document.hidden) && this.#run(), ms);
  }
}
