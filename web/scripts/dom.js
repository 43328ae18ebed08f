// Building elements. A string always becomes a text node, so nothing that a user wrote is ever read as markup.

export const byId = (id) => document.getElementById(id);

export const pageData = () => JSON.parse(byId("data").textContent);

// Lets CodeMirror add its own style sheet.
export const nonce = () => document.querySelector("style").nonce;

// `tag` may carry classes, as in "span.pill". Attributes named on… are listeners, and those named --… are styles.
export function make(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value);
  }
  fill(element, children);
  return element;
}

// Empty children are left out, so that `condition && child` can stand in a list.
export function fill(element, children) {
  element.replaceChildren();
  for (const child of children.flat(2)) if (child) element.append(child);
}

// A sentence as children, with what it quotes in backticks set as code. The one in List`1 quotes nothing.
export const prose = (text) =>
  text.split(/(?<!\w)`([^`]+)`(?!\w)/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

export const pill = (status, text = status) => make("span.pill", { "data-status": status }, text);

export const note = (text) => text && make("p.note", {}, text);

// For a button that makes way for another, which the second half of a double click would land on.
export const firstClickOnly = (action) => (event) => event.detail < 2 && action();

export const counted = (number) => number.toLocaleString("en-US");

export function markStale(element, isStale) {
  element.classList.toggle("stale", isStale);
  element.inert = isStale;
}

// Scrolls `scroller` alone, never the page, and only if the element is out of sight.
export function reveal(element, scroller) {
  const { top, bottom, height } = element.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  const margin = Math.max(0, frame.height - height) / 2;
  if (top < frame.top || bottom > frame.bottom) scroller.scrollTop += top - frame.top - margin;
}
