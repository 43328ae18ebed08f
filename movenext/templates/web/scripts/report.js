// Lays out the verdict, the hosts and the explanation.
import { byId, fill, make } from "./dom.js";

const HOW_TO_ASSUME = "Here, options are comments at the top: // entry: LoadAsync, or // assume: db.ReadAsync=throws";

export function showVerdict({ status, headline, subline }) {
  byId("verdict").dataset.status = status;
  byId("headline").textContent = headline;
  byId("subline").textContent = subline;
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

// `actions` has placeOf(line), goTo(step) and, where the source can be changed, applyFix(fix).
export function showExplanation({ remarks, findings, assumptions }, actions) {
  const assumed = make(
    "ul.assumptions",
    {},
    assumptions.map((text) => make("li", {}, text)),
  );
  const hint = actions.applyFix && make("p.note", {}, HOW_TO_ASSUME);
  fill(byId("explanation"), [
    remarks.length > 0 && remarkList(remarks, actions),
    findings.map((finding) => findingSection(finding, actions)),
    assumptions.length > 0 && make("section", {}, make("h3", {}, "Assumed"), assumed, hint),
  ]);
}

function remarkList(remarks, { placeOf }) {
  const items = remarks.map(({ line, text }) => make("li", {}, placeOf(line), make("p", {}, text)));
  return make("ul.remarks", {}, items);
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
  const title = make("p", {}, make("strong", {}, `Fix (${fix.result}): `), fix.title);
  const apply =
    applyFix && make("button.small", { onclick: () => applyFix(fix), "aria-label": `Apply: ${fix.title}` }, "Apply");
  const changes = fix.changes.map((change) =>
    make(change.startsWith("+") ? "ins" : "del", {}, make("pre", {}, change)),
  );
  return make(
    "div.fix",
    {},
    make("div.heading", {}, title, apply),
    changes,
    fix.caveat && make("p.note", {}, fix.caveat),
  );
}
