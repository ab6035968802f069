const FASTEST_MS = 1500;

/** Repeats a job while the page is visible, and ever less often while nothing happens: each poll is a Lambda call. */
export class Poller {
  #timer;
  #running = false;
  #wantedAgain = false;
  #stopped = false;
  #lastNews = Date.now();
  #onVisible = () => document.hidden || this.now();

  /** `job` resolves to true if it found something new. */
  constructor(job, { slowestMs = 20_000, whileHidden = false } = {}) {
    Object.assign(this, { job, slowestMs, whileHidden });
    document.addEventListener("visibilitychange", this.#onVisible);
  }

  now() {
    this.#lastNews = Date.now();
    return this.#run();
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
      const wait = Math.min(Math.max((Date.now() - this.#lastNews) / 10, FASTEST_MS), this.slowestMs);
      this.#timer = setTimeout(
        () => (this.whileHidden || !document.hidden) && this.#run(),
        this.#wantedAgain ? 0 : wait,
      );
    }
  }
}
