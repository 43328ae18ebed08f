// Everything that the playground and the exported page both show.
import { connectControls } from "./controls.js";
import { byId, make, markStale } from "./dom.js";
import { Pane, breaksAtPunctuation, readOnly } from "./pane.js";
import { Player } from "./player.js";
import { showExplanation, showHosts, showVerdict } from "./report.js";
import { connectSplitters } from "./splitters.js";
import { connectTheme } from "./theme.js";
import { Twins } from "./twins.js";

export class Stage {
  lowered = new Pane(byId("lowered"), "Lowered code", [readOnly, breaksAtPunctuation]);

  // Where the snippet can be changed, `actions` has applyFix(fix) and turn(guess).
  constructor(source, actions = {}) {
    this.source = source;
    this.actions = actions;
    this.twins = new Twins(source, this.lowered);
    this.player = new Player(source, this.lowered, this.placeOf);
    this.player.load(null);
    connectControls(this.player);
    connectSplitters();
    connectTheme();
  }

  // Without new code, the last that compiled stays, dimmed, so that the page holds still through a typing mistake.
  showLowered(lowered) {
    markStale(this.lowered.element, !lowered);
    if (lowered) this.lowered.show(lowered.text);
    this.twins.origins = lowered?.origins ?? [];
  }

  // For another snippet, of which the last run and its code say nothing.
  clear() {
    this.lowered.show("");
    this.showLowered(null);
    this.player.clear();
  }

  showResult({ report, steps }) {
    const goTo = (step) => {
      if (this.player.recording !== steps.recording) this.showSteps(steps);
      this.player.goTo(step);
    };
    showVerdict(report);
    showHosts(report);
    showExplanation(report, { ...this.actions, placeOf: this.placeOf, goTo });
    const [flagged, wrong] = [report.findings.map(({ line }) => line), report.mistakes.map(([line]) => line)];
    this.source.mark("flagged", flagged);
    this.source.mark("wrong", wrong);
    this.source.markMistakes(report.mistakes);
    this.source.markUnreached(report.unreached);
    this.showSteps(steps);
  }

  // `caption` says which run this is, unless it is the one that the verdict tells of.
  showSteps(steps, caption = "") {
    byId("which-run").textContent = caption;
    this.player.load(steps);
  }

  // A button that points at a line in both panes.
  placeOf = (line) => {
    const onclick = () => {
      this.twins.light(line, this.lowered);
      this.source.mark("twin", [line]);
      this.source.reveal(line);
      this.source.element.scrollIntoView({ block: "nearest" });
    };
    return line > 0 && make("button.place", { onclick }, `line ${line}`);
  };
}
