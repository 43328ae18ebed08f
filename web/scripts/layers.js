// Named sets of marks on a CodeMirror document. Each is replaced as a whole, and follows its text through edits.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";

export class Layers {
  #replace = StateEffect.define();

  // `facet` is what draws the marks.
  constructor(facet) {
    this.extension = StateField.define({
      create: () => new Map(),
      update: (layers, { effects, changes, docChanged }) => {
        const replaced = effects.filter((effect) => effect.is(this.#replace)).map(({ value }) => value);
        if (!docChanged && !replaced.length) return layers;
        return new Map([...[...layers].map(([name, marks]) => [name, marks.map(changes)]), ...replaced]);
      },
      provide: (field) => facet.computeN([field], (state) => [...state.field(field).values()]),
    });
  }

  // The effect that makes `ranges` the layer of that name.
  of(name, ranges) {
    return this.#replace.of([name, RangeSet.of(ranges, true)]);
  }
}
