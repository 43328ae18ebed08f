// Ties the buttons, the scrubber, the line numbers and the keys to the player.
import { byId } from "./dom.js";

export const focusStepper = () => byId("scrubber").focus({ preventScroll: true });

export function connectControls(player) {
  const buttons = {
    start: () => player.goTo(0),
    back: () => player.back(),
    next: () => player.forward(),
    end: () => player.goTo(player.end),
    play: () => player.playOrPause(),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  byId("scrubber").addEventListener("input", ({ target }) => player.goTo(target.valueAsNumber));
  connectLines(player);
  connectKeys(player, buttons);
}

function connectLines(player) {
  player.source.onNumber = (line) => player.runToLine(line) && focusStepper();
  player.lowered.onNumber = (line) => player.runToLine(line, "lowered_lines") && focusStepper();
  const field = byId("line");
  field.addEventListener("input", () => field.setCustomValidity(""));
  field.addEventListener("blur", () => field.setCustomValidity(""));
  byId("run-to").addEventListener("submit", (event) => {
    event.preventDefault();
    if (player.runToLine(field.valueAsNumber)) return focusStepper();
    field.setCustomValidity(`No statement that starts on line ${field.value} runs.`);
    field.reportValidity();
  });
}

function connectKeys(player, buttons) {
  const by = (move) => (event) => (event.shiftKey ? player.back(move) : player.forward(move));
  const keys = new Map([
    ["arrowright", buttons.next],
    ["arrowleft", buttons.back],
    ["f10", by(undefined)],
    ["home", buttons.start],
    ["end", buttons.end],
    ["p", buttons.play],
    ["s", by("statement")],
    ["e", by("event")],
    ["t", by("switch")],
    ["f", () => player.nextFinding()],
  ]);
  document.addEventListener("keydown", (event) => {
    const action = keys.get(event.key.toLowerCase());
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isTaken || (takesText(event.target) && event.key !== "F10")) return;
    // Even with no run to step through, so that a key never does one thing or another by timing.
    event.preventDefault();
    if (player.recording) action(event);
  });
}

// A list or a group of choices is left its up and down arrows, and is typed into only while it is open.
export const takesText = (element) => element.isContentEditable || element.matches("textarea, option, [type=number]");
