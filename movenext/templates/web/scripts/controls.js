// Ties the buttons, the scrubber, the line numbers and the keys to the player.
import { byId } from "./dom.js";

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
  for (const [pane, table] of [
    [player.source, "lines"],
    [player.lowered, "lowered_lines"],
  ]) {
    pane.element.addEventListener("click", (event) => {
      if (event.target.matches(".number")) player.runToLine(pane.lineAt(event), table);
    });
  }
  const field = byId("line");
  field.addEventListener("input", () => field.setCustomValidity(""));
  field.addEventListener("blur", () => field.setCustomValidity(""));
  byId("run-to").addEventListener("submit", (event) => {
    event.preventDefault();
    if (player.runToLine(field.valueAsNumber)) return;
    field.setCustomValidity(`This run never reaches line ${field.value}.`);
    field.reportValidity();
  });
}

function connectKeys(player, buttons) {
  const by = (move) => (event) => (event.shiftKey ? player.back(move) : player.forward(move));
  const keys = new Map([
    ["arrowright", buttons.next],
    ["arrowleft", buttons.back],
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
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || ownsKey(event);
    if (!action || isTaken || !player.recording) return;
    event.preventDefault();
    action(event);
  });
}

// A field keeps every key, and the hosts keep their arrows.
function ownsKey({ target, key }) {
  if (target.matches("[type=radio]")) return key.startsWith("Arrow") && target.matches(":focus-visible");
  return target.matches("textarea, select, [type=number]");
}
