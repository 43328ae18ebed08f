// The playground of the static site. Python runs in a worker, which is ended and replaced if a snippet runs away.
import { startPlayground } from "../scripts/playground.js";

const ALLOWED_SECONDS = 30;
// How long an unwanted question may take. Most end sooner, and that is cheaper than starting Python again.
const GRACE_MS = 2500;
const WATCH_INTERVAL_MS = 100;
const MEANWHILE = "You can type or paste meanwhile. Your code never leaves this browser.";

class Python {
  #worker = null;
  #isReady = false;
  // Each is { question, signal, onHeldUp, settle }.
  #waiting = [];
  #running = null;
  #watch = 0;
  #holdUp = null;

  constructor() {
    this.#start();
  }

  ask = (question, signal, onHeldUp) =>
    new Promise((settle) => {
      this.#waiting.push({ question, signal, onHeldUp, settle });
      if (!this.#worker) this.#start();
      if (!this.#isReady) onHeldUp(...this.#holdUp);
      this.#next();
    });

  #start() {
    this.#worker = new Worker(WORKER_URL, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#hear({ fault: message ?? "its script could not be loaded" });
    this.#hear({ loaded: 0 });
  }

  #stop() {
    this.#worker.terminate();
    this.#worker = null;
    this.#isReady = false;
  }

  #hear({ loaded, isReady, reply, fault }) {
    if (loaded !== undefined) {
      this.#tell(loaded < 1 ? `Loading movenext… ${10 * Math.floor(10 * loaded)}%` : "Starting movenext…");
    } else if (isReady) {
      this.#isReady = true;
      this.#tell("Running it…");
      this.#next();
    } else if (reply) {
      this.#finish(JSON.parse(reply));
    } else if (this.#running) {
      this.#giveUp(`movenext failed on this snippet, which is a fault in movenext (${fault}).`);
    } else {
      // The next question tries again.
      this.#stop();
      for (const { settle } of this.#waiting.splice(0)) settle({ failure: `movenext could not start: ${fault}` });
    }
  }

  #tell(headline) {
    if (headline === this.#holdUp?.[0]) return;
    this.#holdUp = [headline, MEANWHILE];
    for (const { onHeldUp } of this.#waiting) onHeldUp(...this.#holdUp);
  }

  #next() {
    while (this.#waiting[0]?.signal.aborted) this.#waiting.shift().settle(null);
    if (!this.#isReady || this.#running || !this.#waiting.length) return;
    const { question, signal } = (this.#running = this.#waiting.shift());
    const started = performance.now();
    this.#watch = setInterval(() => {
      if (performance.now() - started < (signal.aborted ? GRACE_MS : 1000 * ALLOWED_SECONDS)) return;
      this.#giveUp(`This snippet took more than ${ALLOWED_SECONDS} seconds, so it was stopped.`);
    }, WATCH_INTERVAL_MS);
    this.#worker.postMessage(question);
  }

  #giveUp(failure) {
    this.#stop();
    this.#finish({ failure });
    this.#start();
  }

  #finish(reply) {
    clearInterval(this.#watch);
    this.#running.settle(reply);
    this.#running = null;
    this.#next();
  }
}

startPlayground(new Python().ask);
