// Asks the server. A new question drops the one before it, which tells the server to give that one up.

export class Client {
  #pending = new AbortController();

  drop() {
    this.#pending.abort();
  }

  // Gives { answer } or { failure }, or null if the question was dropped.
  async ask(question) {
    this.drop();
    const { signal } = (this.#pending = new AbortController());
    const body = JSON.stringify({ ...question, text: question.text.toWellFormed() });
    try {
      const response = await fetch("answer", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
        signal,
      });
      const reply = response.ok ? await response.json() : { failure: await response.text() };
      return signal.aborted ? null : reply;
    } catch {
      return signal.aborted ? null : { failure: "The server does not answer. Is `movenext serve` still running?" };
    }
  }
}
