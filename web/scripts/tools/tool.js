// A tab that asks one question about the snippet, and lays out the answer.
import { Channel } from "../channel.js";
import { byId, fill, markStale, note } from "../dom.js";

// A tool has a `name`, a `waiting` message, question(), which may give null, and layOut(answer).
export class Tool {
  #isCurrent = false;

  constructor(name, transport, editor, stage) {
    Object.assign(this, { name, transport, editor, stage });
    this.channel = new Channel(transport);
    this.form = byId(name).querySelector("form");
    this.output = byId(name).querySelector(".scroller");
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", () => this.refresh());
  }

  open() {
    if (!this.#isCurrent) this.refresh();
  }

  close() {
    this.channel.drop();
  }

  drop() {
    this.channel.drop();
    this.#isCurrent = false;
    markStale(this.output, true);
  }

  clear() {
    this.drop();
    this.output.replaceChildren();
  }

  async refresh() {
    this.drop();
    const question = this.form.checkValidity() && this.question();
    if (!question) return this.#show([]);
    if (!this.output.firstChild) this.#show([note(this.waiting)]);
    const reply = await this.channel.ask({ ...this.editor.snippet, ...question });
    if (!reply) return;
    this.#show(reply.failure ? [note(reply.failure)] : this.layOut(reply.answer));
    this.#isCurrent = true;
  }

  #show(children) {
    fill(this.output, children);
    markStale(this.output, false);
  }
}
