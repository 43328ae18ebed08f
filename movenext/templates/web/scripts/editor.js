// A textarea over the source pane. The pane follows each key at once, and gets its colours from the server later.
import { byId } from "./dom.js";
import { sharedEnds } from "./pane.js";

export class Editor {
  area = byId("text");
  #lines = [];

  constructor(pane) {
    this.pane = pane;
    this.area.addEventListener("input", () => this.#follow());
    this.area.addEventListener("keydown", (event) => this.#keepIndentation(event));
    // The textarea scrolls to its caret before the pane has grown. Only the scroller around both may move.
    this.area.addEventListener("scroll", () => {
      pane.scroller.scrollTop += this.area.scrollTop;
      this.area.scrollTop = 0;
    });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.#follow();
  }

  get caretLine() {
    return this.text.slice(0, this.area.selectionStart).split("\n").length;
  }

  colour(lines) {
    this.#lines = lines;
    this.pane.show(lines);
  }

  #follow() {
    const old = this.#lines;
    const texts = this.text.split("\n");
    const [same, sameAtEnd] = sharedEnds(old.map(textOf), texts);
    const changed = texts
      .slice(same, texts.length - sameAtEnd)
      .map((text, index) => retyped(old[same + index] ?? [], text));
    this.colour([...old.slice(0, same), ...changed, ...old.slice(old.length - sameAtEnd)]);
  }

  #keepIndentation(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = this.text.slice(0, this.area.selectionStart);
    const indentation = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0];
    // Unlike setting the value, this leaves the browser's undo working.
    if (indentation && document.execCommand("insertText", false, `\n${indentation}`)) event.preventDefault();
  }
}

const textOf = (tokens) => tokens.map(([, text]) => text).join("");

// A line's new text, in its old colours on both sides of the change.
function retyped(tokens, text) {
  const old = textOf(tokens);
  const [same, sameAtEnd] = sharedEnds(old, text);
  const typed = ["", text.slice(same, text.length - sameAtEnd)];
  return [...sliced(tokens, 0, same), typed, ...sliced(tokens, old.length - sameAtEnd, old.length)];
}

function sliced(tokens, start, end) {
  let offset = 0;
  return tokens.flatMap(([kind, text]) => {
    const kept = text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += text.length;
    return kept ? [[kind, kept]] : [];
  });
}
