// The source pane that can be typed in. It holds the settings too, so that one history undoes both.
import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { MapMode, StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { byId } from "./dom.js";
import { Pane } from "./pane.js";

const setSettings = StateEffect.define();

const settingsField = StateField.define({
  create: () => ({}),
  update(settings, transaction) {
    const set = transaction.effects.findLast((effect) => effect.is(setSettings));
    if (set || !transaction.docChanged || !settings.assume) return set?.value ?? settings;
    return { ...settings, assume: settings.assume.flatMap((assumption) => moved(assumption, transaction)) };
  },
});

// An assumption that names a place, as `4:9=true` does, follows its code through an edit, and goes if that does.
function moved(assumption, { startState, changes, newDoc }) {
  const [, number, column, rest] = assumption.match(/^([1-9]\d*):([1-9]\d*)([#=].*)/) ?? [];
  if (!rest) return assumption;
  if (number > startState.doc.lines) return [];
  const old = startState.doc.line(Number(number));
  const offset = changes.mapPos(old.from + [...old.text].slice(0, column - 1).join("").length, 1, MapMode.TrackAfter);
  if (offset === null) return [];
  const line = newDoc.lineAt(offset);
  return `${line.number}:${[...line.text.slice(0, offset - line.from)].length + 1}${rest}`;
}

const undoableSettings = commands.invertedEffects.of(({ startState, state }) => {
  const before = startState.field(settingsField);
  return before === state.field(settingsField) ? [] : [setSettings.of(before)];
});

// With a caret, Tab goes to the next tab stop. With a selection, it indents the lines.
function tab(view) {
  const { main } = view.state.selection;
  if (!main.empty) return commands.indentMore(view);
  const column = main.from - view.state.doc.lineAt(main.from).from;
  view.dispatch(view.state.replaceSelection(" ".repeat(4 - (column % 4))), { userEvent: "input.type" });
  return true;
}

export class Editor extends Pane {
  // `listeners` has onChange(isTyped), onCaret(line), onRunTo(line) and onLeave().
  constructor(listeners) {
    const caretLine = ({ state }) => state.doc.lineAt(state.selection.main.head).number;
    const handled = (action) => (view) => (action(view), true);
    super(byId("source"), "C# source", [
      settingsField,
      undoableSettings,
      commands.history(),
      indentOnInput(),
      bracketMatching(),
      placeholder("Paste C# here. A lone method is enough."),
      keymap.of([
        { key: "Mod-Enter", run: handled((view) => listeners.onRunTo(caretLine(view))) },
        { key: "Escape", run: handled(listeners.onLeave) },
        { key: "Tab", run: tab, shift: commands.indentLess },
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
      ]),
      EditorView.updateListener.of((update) => {
        const hasNewSettings = update.state.field(settingsField) !== update.startState.field(settingsField);
        const isTyped = update.transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete"));
        // A listener may mark lines, which cannot be done in the middle of an update.
        if (update.docChanged || hasNewSettings) queueMicrotask(() => listeners.onChange(isTyped));
        else if (update.selectionSet) queueMicrotask(() => listeners.onCaret(caretLine(update)));
      }),
    ]);
  }

  get snippet() {
    return { text: this.text, settings: this.view.state.field(settingsField) };
  }

  // Replaces the text, the settings or both, as one step of the history.
  replace({ text = this.text, settings }, { isUndoable = true } = {}) {
    this.view.dispatch({
      changes: this.changeTo(text),
      effects: settings ? setSettings.of({ ...settings }) : [],
      annotations: [commands.isolateHistory.of("full"), Transaction.addToHistory.of(isUndoable)],
    });
  }

  undo() {
    commands.undo(this.view);
  }

  redo() {
    commands.redo(this.view);
  }
}
