// The playground: each change to the snippet or its settings goes into the URL, and is asked about.
import { Channel } from "./channel.js";
import { focusStepper, takesText } from "./controls.js";
import { byId, firstClickOnly, pageData } from "./dom.js";
import { Editor } from "./editor.js";
import { fragmentOf, snippetIn } from "./link.js";
import { notice } from "./report.js";
import { connectSettings, showAssumed, showChoices, showSettings } from "./settings.js";
import { Stage } from "./stage.js";
import { Tabs } from "./tabs.js";

const TYPING_PAUSE_MS = 60;
const PATIENCE_MS = 1500;

export function startPlayground(transport) {
  new Playground(transport).openLink({ isUndoable: false });
}

class Playground {
  #typing = 0;
  #slow = 0;
  // The text that the latest fix made, for as long as nothing else has changed.
  #fixed = null;
  // A link stays as it came until something changes, and one that cannot be read stays with its message.
  #link = null;

  constructor(transport) {
    this.data = pageData();
    this.channel = new Channel(transport);
    this.editor = new Editor({
      onChange: (isTyped) => this.#changed(isTyped),
      onCaret: (line) => this.stage.twins.light(line, this.stage.lowered),
      onRunTo: (line) => this.stage.player.runToLine(line),
      onLeave: () => (this.stage.player.recording ? focusStepper() : byId("explanation").focus()),
    });
    this.stage = new Stage(this.editor, { applyFix: (fix) => this.#applyFix(fix), turn: (guess) => this.#turn(guess) });
    this.tabs = new Tabs(transport, this.editor, this.stage);
    connectSettings(this.#set);
    byId("examples").addEventListener("change", ({ target }) => {
      this.#goTo({ text: this.data.examples[target.value], settings: {} });
      this.editor.reveal(1);
    });
    byId("undo").addEventListener(
      "click",
      firstClickOnly(() => (this.editor.undo(), focusStepper())),
    );
    document.addEventListener("keydown", (event) => this.#undoFromOutside(event));
    window.addEventListener("hashchange", () => this.openLink());
  }

  openLink(options) {
    const opening = { text: this.data.examples[this.data.opening], settings: {} };
    try {
      this.editor.replace(location.hash ? snippetIn(location.hash) : opening, options);
      this.#link = { problem: null };
    } catch (error) {
      this.editor.replace({ text: "", settings: {} }, options);
      this.#link = { problem: error.message };
    }
  }

  #changed(isTyped) {
    const { text, settings } = this.editor.snippet;
    const link = this.#link;
    this.#link = null;
    if (text !== this.#fixed || isTyped) this.#fixed = null;
    byId("undo").hidden = this.#fixed === null;
    if (this.#fixed !== null) byId("undo").focus({ preventScroll: true });
    byId("examples").value = Object.keys(this.data.examples).find((name) => this.data.examples[name] === text) ?? "";
    showSettings(settings);
    // The verdict may grow during typing but not shrink, or the editor would bounce under it.
    byId("verdict").style.minHeight = isTyped ? `${byId("verdict").offsetHeight}px` : "";
    byId("stage").ariaBusy = true;
    this.channel.drop();
    this.tabs.drop();
    clearTimeout(this.#typing);
    clearTimeout(this.#slow);
    if (link?.problem) return this.#showNotice("This link cannot be read", link.problem);
    this.#typing = setTimeout(() => this.#refresh(!link), isTyped ? TYPING_PAUSE_MS : 0);
  }

  async #refresh(updatesLink) {
    const question = { ask: "explain", ...this.editor.snippet };
    // The verdict on show is of other code, and must not be taken for this one's.
    const showHoldUp = (headline, subline) => {
      clearTimeout(this.#slow);
      this.#showNotice(headline, subline);
      byId("stage").ariaBusy = true;
    };
    this.#slow = setTimeout(showHoldUp, PATIENCE_MS, "Still running…", "A loop that never ends is stopped in time.");
    const asked = this.channel.ask(question, showHoldUp);
    if (updatesLink) history.replaceState(null, "", fragmentOf(question));
    const reply = await asked;
    if (!reply) return;
    clearTimeout(this.#slow);
    if (reply.failure) return this.#showNotice("No verdict", reply.failure);
    const { steps, report, lacks_steps } = reply.answer.result;
    // Only a typing mistake keeps the last run on show.
    if (!steps && !report.mistakes.length) this.stage.clear();
    this.#show(reply.answer);
    this.tabs.refresh();
    if (lacks_steps) this.#awaitSteps(question);
  }

  // The verdict of a long run comes first, and its steps after.
  async #awaitSteps(question) {
    byId("sentence").textContent = "This run is long. Its steps are on their way…";
    const reply = await this.channel.ask({ ...question, is_patient: true });
    if (reply?.failure) byId("sentence").textContent = reply.failure;
    else if (reply) this.#show(reply.answer);
  }

  #show({ lowered, choices, result }) {
    if (choices) showChoices(choices);
    showAssumed(this.editor.snippet.settings, result.report.given, this.#set);
    this.stage.showLowered(lowered);
    this.stage.showResult(result);
    const [fix] = result.report.findings.flatMap(({ fixes }) => fixes);
    byId("first-fix").hidden = !fix;
    byId("first-fix").onclick = firstClickOnly(() => this.#applyFix(fix));
    byId("fix-title").textContent = byId("first-fix").title = fix?.title ?? "";
    byId("stage").ariaBusy = false;
  }

  #showNotice(headline, subline) {
    this.tabs.clear();
    this.stage.clear();
    this.#show({ result: { report: notice(headline, subline, this.editor.snippet.settings.host) } });
  }

  #set = (changed) => {
    this.#fixed = null;
    this.editor.replace({ settings: { ...this.editor.snippet.settings, ...changed } });
  };

  // What is replaced stays in the browser's history, so that Back returns to it.
  #goTo(snippet) {
    history.pushState(null, "", fragmentOf({ ...this.editor.snippet, ...snippet }));
    this.editor.replace(snippet);
  }

  // A fix or a guess belongs to the snippet that was answered, so it must wait until that is the one in the editor.
  get #isAnswered() {
    return byId("stage").ariaBusy !== "true";
  }

  #applyFix({ source }) {
    if (!this.#isAnswered) return;
    this.#goTo({ text: source });
    this.#fixed = this.editor.text;
  }

  // Turning a guess that was set by hand takes that setting back.
  #turn({ assume, turn }) {
    if (!this.#isAnswered) return;
    const assumed = this.editor.snippet.settings.assume ?? [];
    this.#set({ assume: assumed.includes(assume) ? assumed.filter((each) => each !== assume) : [...assumed, turn] });
  }

  #undoFromOutside(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || takesText(event.target)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.editor.redo();
    else this.editor.undo();
  }
}
