// The diagrams of the machines, and of the run that the verdict tells of.
import { Channel } from "../channel.js";
import { byId } from "../dom.js";
import { imageOf, savePng, saveSvg } from "./pictures.js";
import { Tool } from "./tool.js";

export class Diagrams extends Tool {
  waiting = "Drawing…";
  #svg = null;

  constructor(...parts) {
    super("diagrams", ...parts);
    byId("save-svg").addEventListener("click", () => saveSvg(this.#svg, this.#kind));
    byId("save-png").addEventListener("click", () => savePng(this.#svg, this.#kind));
    byId("copy-mermaid").addEventListener("click", () => this.#copyMermaid());
  }

  question() {
    return { ask: "draw", kind: this.#kind };
  }

  drop() {
    super.drop();
    this.#offer(null);
  }

  layOut(svg) {
    this.#offer(svg);
    return [imageOf(svg, `The ${this.#kind} diagram. The explanation and the stepper tell the same in words.`)];
  }

  get #kind() {
    return byId("diagram-kind").value;
  }

  #offer(svg) {
    this.#svg = svg;
    byId("save-svg").disabled = byId("save-png").disabled = !svg;
    byId("copy-mermaid").disabled = !svg || !("mermaid" in byId("diagram-kind").selectedOptions[0].dataset);
    byId("copied").textContent = "";
  }

  async #copyMermaid() {
    const question = { ...this.editor.snippet, ...this.question(), format: "mermaid" };
    const text = new Channel(this.transport).ask(question).then(({ answer, failure }) => {
      if (failure) throw new Error(failure);
      return new Blob([answer], { type: "text/plain" });
    });
    try {
      // Safari lets a page write to the clipboard only during the click, so the item is a promise of its text.
      await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
      byId("copied").textContent = "Copied";
    } catch (error) {
      byId("copied").textContent = `Not copied: ${error.message}`;
    }
  }
}
