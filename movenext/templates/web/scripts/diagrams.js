// The tabs beside the lowered code. A diagram is drawn only while its tab is open.
import { Client } from "./client.js";
import { byId, fill, make } from "./dom.js";

// Sized in rem, a diagram grows with the screen as the text does.
const PIXELS_PER_REM = 14;

export class Diagrams {
  #client = new Client();
  #tabs = [...byId("tabs").children];
  #panel = byId("diagram");
  #kind = "";

  constructor(currentSnippet, onCodeShown) {
    this.onCodeShown = onCodeShown;
    this.currentSnippet = currentSnippet;
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.#open(tab));
      tab.addEventListener("keydown", (event) => {
        const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
        if (!way) return;
        event.preventDefault();
        this.#open(this.#tabs.at((index + way) % this.#tabs.length));
      });
    });
    this.#panel.addEventListener("click", () => this.#panel.classList.toggle("zoomed"));
  }

  clear() {
    this.#client.drop();
    this.#panel.replaceChildren();
  }

  async refresh() {
    if (!this.#kind) return;
    if (!this.#panel.firstChild) fill(this.#panel, [make("p.note", {}, "Drawing…")]);
    const reply = await this.#client.ask({ ...this.currentSnippet(), kind: this.#kind });
    if (!reply) return;
    fill(this.#panel, [reply.failure ? make("p.note", {}, reply.failure) : imageOf(reply.answer, this.#kind)]);
  }

  #open(opened) {
    for (const tab of this.#tabs) {
      tab.ariaSelected = tab === opened;
      tab.tabIndex = tab === opened ? 0 : -1;
    }
    opened.focus();
    this.#kind = opened.value;
    this.#panel.hidden = !this.#kind;
    this.clear();
    byId("lowered-pane").hidden = Boolean(this.#kind);
    if (this.#kind) this.refresh();
    else this.onCodeShown();
  }
}

// As an image, a drawing can neither run a script nor restyle the page.
function imageOf(svg, kind) {
  return make("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`,
    alt: `The ${kind} diagram. The explanation and the stepper tell the same in words.`,
    onload: ({ target }) => (target.style.width = `${target.naturalWidth / PIXELS_PER_REM}rem`),
  });
}
