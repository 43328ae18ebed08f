// The current step, and the moves. Where each move leads is in the recording's `navigation`.
import { byId, counted, fill, markStale, prose } from "./dom.js";
import { stepOf } from "./recording.js";
import { showState } from "./state.js";
import { drawTimeline, movePlayhead } from "./timeline.js";

const PLAY_INTERVAL_MS = 1100;

export class Player {
  recording = null;
  index = 0;
  #playing = 0;

  constructor(source, lowered, placeOf) {
    this.source = source;
    this.lowered = lowered;
    this.placeOf = placeOf;
  }

  get end() {
    return this.recording.navigation.end;
  }

  // A run opens at its end, which is what the verdict speaks of.
  load(steps) {
    const { recording, timeline } = steps ?? {};
    this.recording = recording ?? null;
    this.source.mark("runs", Object.keys(recording?.navigation.lines ?? {}).map(Number));
    this.lowered.mark("runs", Object.keys(recording?.navigation.lowered_lines ?? {}).map(Number));
    for (const part of document.querySelectorAll(".of-run")) markStale(part, !recording);
    if (!recording) {
      this.pause();
      for (const pane of [this.source, this.lowered]) pane.mark("current", []);
      this.source.mark("hung", []);
      return;
    }
    drawTimeline(timeline, recording);
    byId("left-out").textContent = recording.left_out;
    byId("left-out").hidden = !recording.left_out;
    this.pause();
    byId("state").scrollTop = 0;
    // Somebody who is typing keeps their place.
    this.#show(this.end, { keepsPlace: this.source.view.hasFocus });
  }

  clear() {
    this.load(null);
    for (const id of ["state", "lanes", "lane-names", "sentence", "time", "position"]) byId(id).replaceChildren();
    byId("left-out").hidden = true;
  }

  goTo(index) {
    this.pause();
    this.#show(index);
  }

  forward(move = byId("move").value) {
    this.goTo(this.#after(move));
  }

  back(move = byId("move").value) {
    this.goTo(this.recording.navigation.stops[move].findLast((stop) => stop < this.index) ?? 0);
  }

  // `table` is "lines" or "lowered_lines". False if the line never runs.
  runToLine(line, table = "lines") {
    return this.#goRound(this.recording?.navigation[table][line] ?? []);
  }

  nextFinding() {
    this.#goRound(this.recording.moments.map(({ step }) => step));
  }

  playOrPause() {
    if (this.#playing) return this.pause();
    this.#show(this.index === this.end ? 0 : this.#after(byId("move").value));
    byId("play").ariaPressed = true;
    this.#playing = setInterval(() => {
      this.#show(this.#after(byId("move").value));
      if (this.index === this.end) this.pause();
    }, PLAY_INTERVAL_MS);
  }

  pause() {
    clearInterval(this.#playing);
    this.#playing = 0;
    byId("play").ariaPressed = false;
  }

  #after(move) {
    return this.recording.navigation.stops[move].find((stop) => stop > this.index) ?? this.end;
  }

  #goRound(steps) {
    if (steps.length) this.goTo(steps.find((step) => step > this.index) ?? steps[0]);
    return steps.length > 0;
  }

  #show(index, { keepsPlace = false } = {}) {
    this.index = index;
    const step = stepOf(this.recording, index);
    const position = `step ${counted(step.number + 1)} of ${counted(stepOf(this.recording, this.end).number + 1)}`;
    fill(byId("sentence"), prose(step.sentence));
    byId("time").textContent = `${counted(step.time)} ms`;
    byId("position").textContent = position;
    for (const id of ["start", "back"]) byId(id).ariaDisabled = index === 0;
    for (const id of ["next", "end"]) byId(id).ariaDisabled = index === this.end;
    movePlayhead(index, step.thread, `${position}, at ${step.time} ms`);
    showState(step, this.placeOf);
    this.source.mark("current", [step.line]);
    this.source.mark("hung", step.hang?.links.map(({ line }) => line) ?? []);
    this.lowered.mark("current", [step.loweredLine]);
    if (!keepsPlace) this.source.reveal(step.line);
    this.lowered.reveal(step.loweredLine);
  }
}
