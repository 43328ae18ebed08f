// A pane of highlighted code, whose lines can be marked. Lines count from 1, and each is a list of [kind, text].
import { make, reveal } from "./dom.js";

export class Pane {
  #keys = [];

  // The source pane never `breaksAtPunctuation`, since it has to wrap just as a textarea does.
  constructor(element, { breaksAtPunctuation = false } = {}) {
    this.breaksAtPunctuation = breaksAtPunctuation;
    this.element = element;
    this.scroller = element.closest(".scroller");
  }

  // Only the lines that differ are built again, which keeps typing quick in a long file.
  show(lines) {
    const keys = lines.map((tokens) => JSON.stringify(tokens));
    const [same, sameAtEnd] = sharedEnds(this.#keys, keys);
    const rows = [...this.element.children];
    for (const row of rows.slice(same, rows.length - sameAtEnd)) row.remove();
    const following = rows[rows.length - sameAtEnd] ?? null;
    for (const tokens of lines.slice(same, lines.length - sameAtEnd)) {
      this.element.insertBefore(rowOf(tokens, this.breaksAtPunctuation), following);
    }
    this.#keys = keys;
  }

  row(line) {
    return this.element.children[line - 1];
  }

  mark(name, lines) {
    for (const row of this.element.querySelectorAll(`.line.${name}`)) row.classList.remove(name);
    for (const line of lines) this.row(line)?.classList.add(name);
  }

  reveal(line) {
    if (this.row(line)) reveal(this.row(line), this.scroller);
  }

  // The line under a pointer, even through the editor's textarea, or 0.
  lineAt({ clientX, clientY }) {
    const row = document.elementsFromPoint(clientX, clientY).find((found) => found.parentNode === this.element);
    return [...this.element.children].indexOf(row) + 1;
  }

  // The token at a column, from there on, or else the line's last.
  rangeAt(line, column) {
    const range = new Range();
    const texts = document.createTreeWalker(this.row(line) ?? make("div"), NodeFilter.SHOW_TEXT);
    let offset = column - 1;
    while (texts.nextNode()) {
      range.selectNodeContents(texts.currentNode);
      if (offset < texts.currentNode.length) {
        const word = texts.currentNode.data.slice(offset).match(/^\w+|./s)[0];
        range.setStart(texts.currentNode, offset);
        range.setEnd(texts.currentNode, offset + word.length);
        break;
      }
      offset -= texts.currentNode.length;
    }
    return range;
  }
}

// How many items two lists or strings share at their start, and then at their end.
export function sharedEnds(old, fresh) {
  const most = Math.min(old.length, fresh.length);
  let start = 0;
  let end = 0;
  while (start < most && old[start] === fresh[start]) start++;
  while (start + end < most && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  return [start, end];
}

const breakable = (text) =>
  text
    .split(/(?<=\()(?!\))|(?=\.)/)
    .flatMap((part) => [make("wbr"), part])
    .slice(1);

function rowOf(tokens, breaksAtPunctuation) {
  const indent = tokens[0]?.[0] === "indent" ? tokens[0][1].length : 0;
  const plain = (text) => (breaksAtPunctuation ? breakable(text) : text);
  const spans = tokens.map(([kind, text]) => (kind ? make(`span.${kind}`, {}, text) : plain(text)));
  return make("div.line", { "--indent": indent }, make("span.number", { "aria-hidden": true }), spans);
}
