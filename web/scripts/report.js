// Lays out the verdict, the hosts and the explanation.
import { byId, fill, firstClickOnly, make, note, prose } from "./dom.js";

// A report that is only a message.
export function notice(headline, subline, host = null) {
  const lists = { remarks: [], findings: [], guesses: [], unreached: [], assumptions: [], mistakes: [] };
  return { status: "limit", headline, subline, host, hosts: {}, given: {}, coverage: "", ...lists };
}

export function showVerdict({ status, headline, subline }) {
  byId("verdict").dataset.status = status;
  fill(byId("headline"), prose(headline));
  fill(byId("subline"), prose(subline));
}

export function showHosts({ host, hosts }) {
  for (const input of byId("hosts").querySelectorAll("input")) {
    const outcome = hosts[input.value] ?? "";
    const label = input.parentNode;
    input.checked = input.value === host;
    label.dataset.status = label.title = outcome;
    label.querySelector(".outcome").textContent = outcome && `: ${outcome}`;
  }
}

// `actions` has placeOf(line), goTo(step) and, where the snippet can be changed, applyFix(fix) and turn(guess).
export function showExplanation({ status, remarks, findings, guesses, coverage, unreached, assumptions }, actions) {
  const assumed = assumptions.map((text) => make("li", {}, prose(text)));
  const [needed, others] = [true, false].map((kind) => guesses.filter(({ is_needed }) => is_needed === kind));
  byId("coverage").textContent = coverage;
  fill(byId("explanation"), [
    remarks.length > 0 && remarkList(remarks, actions),
    needed.length > 0 && section("The answer turns on", guessList(needed, actions)),
    findings.map((finding) => findingSection(finding, actions)),
    // Where they are why it cannot tell, the remarks have named them.
    unreached.length > 0 && status !== "unknown" && section("Coverage", remarkList(unreached, actions)),
    others.length > 0 && section("Guessed", guessList(others, actions)),
    assumed.length > 0 && section("Assumed", make("ul.assumptions", {}, assumed)),
  ]);
  byId("explanation").scrollTop = 0;
}

const section = (title, content) => make("section", {}, make("h3", {}, title), content);

export function remarkList(remarks, { placeOf }) {
  const item = ({ line, text, control }) => make("li", {}, placeOf(line), make("p", {}, control || prose(text)));
  return make("ul.remarks", {}, remarks.map(item));
}

function guessList(guesses, actions) {
  const button = (guess) => {
    const onclick = firstClickOnly(() => actions.turn(guess));
    return make("button.guess", { onclick, title: "Turn it round" }, prose(guess.text));
  };
  const remarks = guesses.map((guess) => ({ ...guess, control: actions.turn && guess.turn && button(guess) }));
  return remarkList(remarks, actions);
}

function findingSection({ id, remarks, fixes, step }, actions) {
  const moment = step !== null && make("button.small", { onclick: () => actions.goTo(step) }, "Show the moment");
  return make(
    "section.finding",
    {},
    make("div.heading", {}, make("h3", {}, id), moment),
    remarks.length > 0 && remarkList(remarks, actions),
    fixes.map((fix) => fixBox(fix, actions)),
  );
}

function fixBox(fix, { applyFix }) {
  const title = make("p", {}, make("strong", {}, `Fix (${fix.result}): `), prose(fix.title));
  const onclick = firstClickOnly(() => applyFix(fix));
  const apply = applyFix && make("button.small", { onclick, "aria-label": `Apply: ${fix.title}` }, "Apply");
  const changes = fix.changes.map((change) =>
    make(change.startsWith("+") ? "ins" : "del", {}, make("pre", {}, change)),
  );
  return make("div.fix", {}, make("div.heading", {}, title, apply), changes, note(fix.caveat));
}
