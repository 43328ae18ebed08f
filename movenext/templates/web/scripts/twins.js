// Pointing at a line in either pane lights the lines that it became, or came from.

export class Twins {
  // For each lowered line, its source line or 0.
  origins = [];

  constructor(source, lowered) {
    this.source = source;
    this.lowered = lowered;
    source.scroller.addEventListener("pointermove", (event) => this.light(source.lineAt(event), lowered));
    lowered.scroller.addEventListener("pointermove", (event) => {
      this.light(this.origins[lowered.lineAt(event) - 1] ?? 0, source);
    });
    for (const pane of [source, lowered]) pane.scroller.addEventListener("pointerleave", () => this.light(0));
  }

  // Lights a source line and its lowered lines, and brings them into sight in `far`.
  light(line, far) {
    const twins = line ? this.origins.flatMap((origin, index) => (origin === line ? [index + 1] : [])) : [];
    this.source.mark("twin", twins.length ? [line] : []);
    this.lowered.mark("twin", twins);
    clearTimeout(this.resting);
    // A pointer that is only passing through should not scroll the other pane away from the current line.
    if (far && twins.length) this.resting = setTimeout(() => far.reveal(far === this.source ? line : twins[0]), 350);
  }
}
