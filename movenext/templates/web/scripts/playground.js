// The playground: each change to the snippet or its host goes into the URL, and to the server.
import { Client } from "./client.js";
import { Diagrams } from "./diagrams.js";
import { byId, pageData } from "./dom.js";
import { Editor } from "./editor.js";
import { fragmentOf, snippetIn } from "./link.js";
import { Stage } from "./stage.js";

const TYPING_PAUSE_MS = 60;
const PATIENCE_MS = 1500;

const { examples, opening } = pageData();
const stage = new Stage(applyFix);
const editor = new Editor(stage.source);
const client = new Client();
const diagrams = new Diagrams(currentSnippet, () => stage.player.recording && stage.player.goTo(stage.player.index));
let chosenHost = null;
let beforeFix = null;
let typing = 0;

function currentSnippet() {
  return { text: editor.text, host: chosenHost };
}

async function refresh() {
  clearTimeout(typing);
  byId("examples").value = Object.keys(examples).find((name) => examples[name] === editor.text) ?? "";
  byId("infer-host").hidden = !chosenHost;
  byId("undo").hidden = !beforeFix;
  byId("stage").ariaBusy = true;
  const asked = client.ask(currentSnippet());
  history.replaceState(null, "", fragmentOf(currentSnippet()));
  const slow = setTimeout(showRunning, PATIENCE_MS);
  const reply = await asked;
  clearTimeout(slow);
  if (!reply) return;
  if (reply.failure) return showNotice("No verdict", reply.failure);
  editor.colour(reply.answer.source);
  // Only a typing mistake keeps the last run on show.
  const { recording, report } = reply.answer.result;
  if (!recording && !report.mistakes.length) stage.clear();
  show(reply.answer);
  diagrams.refresh();
  if (reply.answer.result.lacks_steps) awaitSteps();
}

// The verdict of a long run comes first, and its steps after.
async function awaitSteps() {
  byId("sentence").textContent = "This run is long. Its steps are on their way…";
  const reply = await client.ask({ ...currentSnippet(), is_patient: true });
  if (reply?.failure) byId("sentence").textContent = reply.failure;
  else if (reply) show(reply.answer);
}

function show({ lowered, result }) {
  stage.showLowered(lowered);
  stage.showResult(result);
  const [fix] = result.report.findings.flatMap(({ fixes }) => fixes);
  byId("first-fix").hidden = !fix;
  byId("first-fix").onclick = () => applyFix(fix);
  byId("fix-title").textContent = byId("first-fix").title = fix?.title ?? "";
  byId("stage").ariaBusy = false;
}

function showNotice(headline, subline) {
  diagrams.clear();
  stage.clear();
  const lists = { remarks: [], findings: [], assumptions: [], mistakes: [] };
  show({ result: { report: { status: "limit", headline, subline, host: chosenHost, hosts: {}, ...lists } } });
}

// The verdict on show is of other code, and must not be taken for this one's.
function showRunning() {
  showNotice("Still running…", "A loop that never ends is stopped after a few seconds.");
  byId("stage").ariaBusy = true;
}

function load({ text, host }, undoing = null) {
  editor.text = text;
  chosenHost = host;
  beforeFix = undoing;
  byId("verdict").style.minHeight = "";
  refresh();
}

// What is replaced stays in the browser's history, so that Back returns to it.
function replaceWith(snippet, undoing = null) {
  history.pushState(null, "", fragmentOf(snippet));
  load(snippet, undoing);
}

function applyFix(fix) {
  // A fix is the whole of an answered snippet, so it would wipe out whatever has been typed since.
  if (byId("stage").ariaBusy === "true") return;
  replaceWith({ text: fix.source, host: chosenHost }, currentSnippet());
  byId("undo").focus({ preventScroll: true });
}

function undoFix() {
  replaceWith(beforeFix);
  byId("scrubber").focus({ preventScroll: true });
}

function openLink() {
  try {
    load(location.hash ? snippetIn(location.hash) : { text: examples[opening], host: null });
  } catch (error) {
    client.drop();
    editor.text = "";
    showNotice("This link cannot be read", error.message);
  }
}

function chooseHost(host) {
  chosenHost = host;
  refresh();
}

editor.area.addEventListener("input", () => {
  beforeFix = null;
  // The verdict may grow during typing but not shrink, or the editor would bounce under it.
  byId("verdict").style.minHeight = `${byId("verdict").offsetHeight}px`;
  client.drop();
  byId("stage").ariaBusy = true;
  clearTimeout(typing);
  typing = setTimeout(refresh, TYPING_PAUSE_MS);
});
editor.area.addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("scrubber").focus();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) stage.player.runToLine(editor.caretLine);
});
editor.area.addEventListener("keyup", ({ key }) => {
  if (key === "ArrowUp" || key === "ArrowDown") stage.twins.light(editor.caretLine, stage.lowered);
});
document.addEventListener("keydown", (event) => {
  if (!beforeFix || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  undoFix();
});
byId("examples").addEventListener("change", ({ target }) =>
  replaceWith({ text: examples[target.value] ?? "", host: null }),
);
byId("hosts").addEventListener("change", ({ target }) => chooseHost(target.value));
byId("infer-host").addEventListener("click", () => chooseHost(null));
byId("undo").addEventListener("click", undoFix);
window.addEventListener("hashchange", openLink);
openLink();
