// C# for CodeMirror. Tokens get classes, so that the style sheet colours them for either theme.
import { HighlightStyle, StreamLanguage, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { csharp as mode } from "@codemirror/legacy-modes/mode/clike";
import { tags } from "@lezer/highlight";

const language = StreamLanguage.define({
  ...mode,
  token(stream, state) {
    const kind = mode.token(stream, state);
    return kind === "keyword" && ["async", "await"].includes(stream.current()) ? "controlKeyword" : kind;
  },
});

const classes = HighlightStyle.define([
  { tag: tags.controlKeyword, class: "async" },
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.literal, class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

export const csharp = [language, syntaxHighlighting(classes), indentUnit.of("    ")];
