// Everything that the playground and the exported page both show.
import { connectControls } from "./controls.js";
import { byId, make, markStale } from "./dom.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { showExplanation, showHosts, showVerdict } from "./report.js";
import { connectTheme } from "./theme.js";
import { Twins } from "./twins.js";

export class Stage {
  source = new Pane(byId("source"));
  lowered = new Pane(byId("lowered"), { breaksAtPunctuation: true });
  twins = new Twins(this.source, this.lowered);
  player = new Player(this.source, this.lowered, (line) => this.#placeOf(line));

  constructor(applyFix = null) {
    this.applyFix = applyFix;
    connectControls(this.player);
    connectTheme();
    for (const part of document.querySelectorAll(".of-run")) markStale(part, true);
  }

  // Without new code, the last that compiled stays, dimmed, so that the page holds still through a typing mistake.
  showLowered(lowered) {
    markStale(this.lowered.element, !lowered);
    if (lowered) this.lowered.show(lowered.lines);
    this.twins.origins = lowered?.origins ?? [];
    this.twins.light(0);
  }

  // For another snippet, of which the last run and its code say nothing.
  clear() {
    this.lowered.show([]);
    this.showLowered(null);
    this.player.clear();
    for (const part of document.querySelectorAll(".of-run")) markStale(part, true);
  }

  showResult({ report, recording, timeline }) {
    showVerdict(report);
    showHosts(report);
    showExplanation(report, {
      placeOf: (line) => this.#placeOf(line),
      goTo: (step) => this.player.goTo(step),
      applyFix: this.applyFix,
    });
    this.source.mark(
      "flagged",
      report.findings.map(({ line }) => line),
    );
    this.source.mark(
      "wrong",
      report.mistakes.map(([line]) => line),
    );
    CSS.highlights?.set("mistake", new Highlight(...report.mistakes.map((place) => this.source.rangeAt(...place))));
    for (const part of document.querySelectorAll(".of-run")) markStale(part, !recording);
    this.player.load(recording, timeline);
  }

  // A button that points at a line in both panes.
  #placeOf(line) {
    const onclick = () => {
      this.twins.light(line, this.lowered);
      this.source.mark("twin", [line]);
      this.source.row(line)?.scrollIntoView({ block: "nearest" });
    };
    return line > 0 && make("button.place", { onclick }, `line ${line}`);
  }
}
