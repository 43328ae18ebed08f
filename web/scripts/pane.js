// A pane of C#, whose lines can be marked. Lines count from 1.
import { EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  MatchDecorator,
  ViewPlugin,
  lineNumberMarkers,
  lineNumbers,
} from "@codemirror/view";
import { csharp } from "./csharp.js";
import { make, nonce } from "./dom.js";
import { Layers } from "./layers.js";

const inText = new Layers(EditorView.decorations);
const inGutter = new Layers(lineNumberMarkers);
const indent = Decoration.mark({ class: "indent" });
const breakable = Decoration.mark({ class: "breakable" });
const underline = Decoration.mark({ class: "mistake" });

// Gives a line's number a class.
class NumberClass extends GutterMarker {
  constructor(name) {
    super();
    this.elementClass = name;
  }

  eq(other) {
    return other.elementClass === this.elementClass;
  }
}

// A line's number, with a sign that an await or a wait on it was never reached.
class UnreachedNumber extends GutterMarker {
  constructor(line, reason) {
    super();
    this.toDOM = () => make("span.unreached", { title: reason }, String(line));
  }
}

export const readOnly = [
  EditorState.readOnly.of(true),
  EditorView.editable.of(false),
  EditorView.contentAttributes.of({ tabindex: "0" }),
];

// An extension that decorates each match of `regexp` that is in sight.
function decorating(regexp, decorate) {
  const decorator = new MatchDecorator({ regexp, decorate });
  const plugin = (view) => ({
    decorations: decorator.createDeco(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = decorator.createDeco(view);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ decorations }) => decorations });
}

// Tells the style sheet how many spaces each line starts with.
const indents = decorating(/^ +/g, (add, from, to) => {
  add(from, from, Decoration.line({ attributes: { style: `--indent: ${to - from}` } }));
  add(from, to, indent);
});

// Lets a long chain of calls wrap at a dot or a bracket, and not inside a name.
export const breaksAtPunctuation = decorating(/\.(?=[A-Za-z])|(?<=\()[^)]/gu, (add, from, to) => add(from, to, breakable));

export class Pane {
  // Called with the line whose number was clicked.
  onNumber = () => {};

  constructor(element, label, extensions) {
    const click = (view, { from }) => this.onNumber(view.state.doc.lineAt(from).number);
    this.element = element;
    this.view = new EditorView({
      parent: element,
      extensions: [
        EditorView.cspNonce.of(nonce()),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.lineWrapping,
        lineNumbers({ domEventHandlers: { click } }),
        csharp,
        indents,
        inText.extension,
        inGutter.extension,
        extensions,
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // The one change that makes `text` of what is there. It is as small as can be, so the rest keeps its place.
  changeTo(text) {
    const [old, fresh] = [this.text, this.view.state.toText(text).toString()];
    const most = Math.min(old.length, fresh.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === fresh[start]) start++;
    while (start + end < most && old.at(-1 - end) === fresh.at(-1 - end)) end++;
    return { from: start, to: old.length - end, insert: fresh.slice(start, fresh.length - end) };
  }

  show(text) {
    this.view.dispatch({ changes: this.changeTo(text) });
  }

  mark(name, lines) {
    const starts = [...new Set(lines)].flatMap((line) => this.#line(line)?.from ?? []);
    const ranges = (mark) => starts.map((start) => mark.range(start));
    const effects = [
      inText.of(name, ranges(Decoration.line({ class: name }))),
      inGutter.of(name, ranges(new NumberClass(name))),
    ];
    this.view.dispatch({ effects });
  }

  markUnreached(unreached) {
    const known = unreached.filter(({ line }) => this.#line(line));
    const ranges = known.map(({ line, text }) => new UnreachedNumber(line, text).range(this.#line(line).from));
    this.view.dispatch({ effects: inGutter.of("unreached", ranges) });
  }

  // Underlines the token at each [line, column], or else the line's last character.
  markMistakes(places) {
    const ranges = places.flatMap(([number, column]) => {
      const line = this.#line(number);
      if (!line?.text) return [];
      // A column counts characters, and JavaScript counts an emoji as two.
      const characters = [...line.text];
      const before = characters.slice(0, Math.min(column, characters.length) - 1).join("").length;
      const [token] = line.text.slice(before).match(/^[\p{L}\p{N}_]+|./su);
      return underline.range(line.from + before, line.from + before + token.length);
    });
    this.view.dispatch({ effects: inText.of("mistakes", ranges) });
  }

  // Scrolls the pane alone, never the page, and only if the line is out of sight.
  reveal(number) {
    if (!this.#line(number)) return;
    this.view.requestMeasure({
      key: this,
      read: (view) => {
        const { top, bottom, height } = view.lineBlockAt(this.#line(number)?.from ?? 0);
        const { scrollTop, clientHeight } = view.scrollDOM;
        const isInSight = top >= scrollTop && bottom + view.documentPadding.top <= scrollTop + clientHeight;
        return isInSight ? null : top - (clientHeight - height) / 2;
      },
      write: (scrollTop, view) => {
        if (scrollTop !== null) view.scrollDOM.scrollTop = scrollTop;
      },
    });
  }

  // The line under a pointer, or 0.
  lineAt({ clientY }) {
    const height = clientY - this.view.documentTop;
    const { from, bottom } = this.view.lineBlockAtHeight(height);
    return height > bottom ? 0 : this.view.state.doc.lineAt(from).number;
  }

  #line(number) {
    const { doc } = this.view.state;
    return number >= 1 && number <= doc.lines ? doc.line(number) : null;
  }
}
