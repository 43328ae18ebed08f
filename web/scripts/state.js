// Lays out one step of a recording: its threads, queues, timers, machines, tasks and output.
import { byId, counted, fill, make, note, pill, reveal } from "./dom.js";

export function showState(step, placeOf) {
  fill(byId("state"), [
    step.hang && hangPart(step.hang, placeOf),
    part("Output", step.output && make("pre.output", {}, step.output)),
    panelPart("Threads", step.threads, threadRow),
    panelPart("State machines", step.machines, machineRow),
    panelPart("Queues", step.queues, queueRow),
    panelPart("Timers and I/O", step.timers, timerRow),
    panelPart("Tasks", step.tasks, taskRow),
  ]);
  const subject = byId("state").querySelector(".hang, .current");
  if (subject) reveal(subject, byId("state"));
}

function panelPart(title, { rows, more }, itemOf) {
  const rest = more > 0 && make("li.note", {}, `and ${counted(more)} more`);
  return part(title, rows.length > 0 && make("ul.rows", {}, rows.map(itemOf), rest));
}

function part(title, content) {
  const heading = make("h3", {}, title);
  return content
    ? make("section", {}, heading, content)
    : make("section.empty", {}, heading, make("p.note", {}, "none"));
}

const named = (name, aside) => make("div.heading", {}, make("strong", {}, name), aside);

function threadRow({ name, status, doing, stack }) {
  const frames = stack.map((frame) => make("li", {}, frame));
  const shownStack = stack.length > 0 && make("ol.stack", { "aria-label": "Stack" }, frames);
  return make(status === "idle" ? "li.past" : "li", {}, named(name, pill(status)), note(doing), shownStack);
}

function queueRow({ name, items }) {
  if (!items.length) return make("li.past", {}, named(name, note("empty")));
  return make(
    "li",
    {},
    named(name),
    make(
      "ol.queue",
      {},
      items.map((item) => make("li.pill", { "data-status": "queued" }, item)),
    ),
  );
}

function timerRow({ name, kind, due }) {
  return make("li", {}, named(name, pill("pending", `${kind}, due at ${counted(due)} ms`)));
}

function machineRow({ name, type, state, status, doing, storage, fields, changed, is_current }) {
  const cells = fields.map(([field, value]) => [
    make("dt", {}, field),
    make("dd", {}, changed.includes(field) ? make("mark", { title: "Changed by the last step" }, value) : value),
  ]);
  return make(
    is_current ? "li.current" : "li",
    {},
    named(name, pill(status, `${status}, state ${state}`)),
    note(doing),
    note(`${type}, on the ${storage}`),
    make("dl.fields", {}, cells),
  );
}

function taskRow({ name, type, status, result, waiters, is_completed }) {
  const facts = [type, result && `result: ${result}`, waiters.length > 0 && `waited on by ${waiters.join(", ")}`];
  return make(is_completed ? "li.past" : "li", {}, named(name, pill(status)), note(facts.filter(Boolean).join(" · ")));
}

function hangPart({ links, is_cycle }, placeOf) {
  const items = links.map(({ name, state, line }) =>
    make("li", {}, placeOf(line), make("strong", {}, name), ` ${state}`),
  );
  return make(
    "section.hang",
    {},
    make("h3", {}, is_cycle ? "The cycle: each waits for the next" : "The hang: each waits for the next"),
    make(is_cycle ? "ol.links.cycle" : "ol.links", {}, items),
  );
}
