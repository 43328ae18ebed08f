// Draws a lane for each thread, with a playhead. Every step is equally wide, however long it takes.
import { byId, fill, make, reveal } from "./dom.js";

export function drawTimeline({ clock, lanes }, { steps, moments }) {
  const placed = (tag, { start, length, status, label }) =>
    make(tag, { "data-status": status, "--at": start, "--length": length }, make("span", {}, label));
  const flags = moments.map(({ step }) => make("span.mark.moment", { "data-status": "finding", "--at": step }));
  byId("track").style.setProperty("--steps", steps.length);
  byId("scrubber").max = steps.length - 1;
  fill(
    byId("lane-names"),
    [clock, ...lanes].map(({ name, thread }) => make("div", { "data-thread": thread }, name)),
  );
  fill(byId("lanes"), [
    make(
      "div.lane",
      {},
      clock.stretches.map((stretch) => placed("div.tick", stretch)),
      flags,
    ),
    lanes.map(({ stretches }) =>
      make(
        "div.lane",
        {},
        stretches.map((stretch) => placed("div.stretch", stretch)),
      ),
    ),
  ]);
}

export function movePlayhead(index, thread, description) {
  document.querySelector(".playhead").style.setProperty("--at", index);
  byId("scrubber").value = index;
  byId("scrubber").setAttribute("aria-valuetext", description);
  for (const name of byId("lane-names").children) {
    if (name.classList.toggle("acting", thread > 0 && Number(name.dataset.thread) === thread)) {
      reveal(name, name.closest(".timeline"));
    }
  }
}
