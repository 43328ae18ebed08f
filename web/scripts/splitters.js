// The gaps between panes. Dragging one, or pressing an arrow on it, shares out the room of its two neighbours.

const SMALLEST_SHARE = 0.12;
const SHARE_PER_KEY = 0.04;

export function connectSplitters() {
  for (const splitter of document.querySelectorAll(".splitter")) connect(splitter);
}

function connect(splitter) {
  const [before, after] = [splitter.previousElementSibling, splitter.nextElementSibling];
  const [start, end, pointer, keys] =
    splitter.getAttribute("aria-orientation") === "vertical"
      ? ["left", "right", "clientX", { ArrowLeft: -1, ArrowRight: 1 }]
      : ["top", "bottom", "clientY", { ArrowUp: -1, ArrowDown: 1 }];
  const resize = (wanted) => {
    const share = Math.min(1 - SMALLEST_SHARE, Math.max(SMALLEST_SHARE, wanted));
    before.style.flexGrow = 100 * share;
    after.style.flexGrow = 100 * (1 - share);
    splitter.ariaValueNow = Math.round(100 * share);
  };
  resize(splitter.ariaValueNow / 100);
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const [from, to] = [before.getBoundingClientRect()[start], after.getBoundingClientRect()[end]];
    resize((event[pointer] - from) / (to - from));
  });
  splitter.addEventListener("keydown", (event) => {
    if (!(event.key in keys)) return;
    event.preventDefault();
    resize(splitter.ariaValueNow / 100 + keys[event.key] * SHARE_PER_KEY);
  });
}
