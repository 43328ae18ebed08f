// One line of questions, in which a new one drops the one before it.
//
// A transport is all that differs between `movenext serve` and the static site. It is a function of the question as
// JSON, an AbortSignal, and a function to tell of a hold-up with. It gives { answer } or { failure }.

export class Channel {
  #pending = new AbortController();

  constructor(transport) {
    this.transport = transport;
  }

  drop() {
    this.#pending.abort();
  }

  // Gives null if the question was dropped.
  async ask(question, onHeldUp = () => {}) {
    this.drop();
    const { signal } = (this.#pending = new AbortController());
    const json = JSON.stringify(question, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    const reply = await this.transport(json, signal, (...words) => signal.aborted || onHeldUp(...words));
    return signal.aborted ? null : reply;
  }
}
