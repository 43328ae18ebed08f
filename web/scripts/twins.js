// Pointing at a line in either pane lights the lines that it became, or came from.

const RESTING_MS = 350;

export class Twins {
  #origins = [];
  #lit = 0;
  #resting = 0;

  constructor(source, lowered) {
    this.source = source;
    this.lowered = lowered;
    const follow = (line, far) => line !== this.#lit && this.light(line, far);
    source.element.addEventListener("pointermove", (event) => event.buttons || follow(source.lineAt(event), lowered));
    lowered.element.addEventListener("pointermove", (event) => {
      if (!event.buttons) follow(this.#origins[lowered.lineAt(event) - 1] ?? 0, source);
    });
    for (const pane of [source, lowered]) pane.element.addEventListener("pointerleave", () => this.light(0));
  }

  // For each lowered line, its source line or 0.
  set origins(origins) {
    this.#origins = origins;
    this.light(0);
  }

  // Lights a source line and its lowered lines, and brings them into sight in `far`.
  light(line, far) {
    this.#lit = line;
    const twins = line ? this.#origins.flatMap((origin, index) => (origin === line ? [index + 1] : [])) : [];
    this.source.mark("twin", twins.length ? [line] : []);
    this.lowered.mark("twin", twins);
    clearTimeout(this.#resting);
    // A pointer that is only passing through should not scroll the other pane away from the current line.
    if (far && twins.length) {
      this.#resting = setTimeout(() => far.reveal(far === this.source ? line : twins[0]), RESTING_MS);
    }
  }
}
