// An engine in a worker, so that the page never waits for a search.

const SECONDS_TO_LOAD = 6;

export class Searcher {
  #worker = null;
  #running = null;
  #waiting = null;
  #onChange;
  isStalled = false; // the worker is slow to load

  /** `onChange` is called when `isStalled` changes. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Calls the engine's `method` with `values`, which end in its options if there is `onProgress`.
   * Never settles if it is dropped, so a late answer cannot reach a newer position.
   */
  ask(method, values, onProgress) {
    this.drop();
    return new Promise((resolve, reject) => {
      const question = { method, values, isWatched: Boolean(onProgress) };
      this.#waiting = { question, onProgress, resolve, reject };
      if (!this.#running) this.#next();
    });
  }

  /** Loads the engine ahead of need, in case the network goes. */
  prepare() {
    if (!this.#worker) this.ask("clear", []).catch(() => {});
  }

  // A search is short, so it may finish: a new worker would need the network again.
  drop() {
    this.#waiting = null;
    this.#running &&= {};
  }

  #next() {
    [this.#running, this.#waiting] = [this.#waiting, null];
    if (!this.#running) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#running.question);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const timer = setTimeout(() => this.#setStalled(true), 1000 * SECONDS_TO_LOAD);
    const receive = (data) => {
      clearTimeout(timer);
      this.#setStalled(false);
      if (data.progress) this.#running.onProgress?.(data.progress);
      else if (!data.isLoaded) this.#settle(data);
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => receive({ error: "the worker did not start" });
    return worker;
  }

  #setStalled(isStalled) {
    if (isStalled === this.isStalled) return;
    this.isStalled = isStalled;
    this.#onChange();
  }

  #settle({ result, error }) {
    if (error) {
      this.#worker.terminate();
      this.#worker = null;
      this.#running.reject?.(new Error(error));
    } else {
      this.#running.resolve?.(result);
    }
    this.#next();
  }
}
