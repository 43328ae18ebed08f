// The controls for how a snippet is run. A setting that is left out is inferred, or taken from the snippet's comments.
import { byId, fill, firstClickOnly, make, prose } from "./dom.js";

const LISTS = { entry: String, framework: String, cores: Number };

// `change` is given the settings that a control has changed.
export function connectSettings(change) {
  for (const [name, read] of Object.entries(LISTS)) {
    byId(name).addEventListener("change", ({ target }) => {
      // A framework brings its own host.
      change({ [name]: read(target.value) || undefined, ...(name === "framework" && { host: undefined }) });
    });
  }
  byId("hosts").addEventListener("change", ({ target }) => change({ host: target.value }));
  byId("infer-host").addEventListener("click", () => change({ host: undefined }));
  byId("debug").addEventListener("change", ({ target }) => change({ debug: target.checked || undefined }));
}

export function showSettings(settings) {
  for (const name of Object.keys(LISTS)) choose(byId(name), String(settings[name] ?? ""));
  byId("infer-host").disabled = !settings.host;
  byId("debug").checked = Boolean(settings.debug);
}

// `given` has the words for those that name a place in the source.
export function showAssumed(settings, given, change) {
  const chip = (assumption) => {
    const onclick = firstClickOnly(() => change({ assume: settings.assume.filter((each) => each !== assumption) }));
    const text = given[assumption.match(/^\d+:\d+/)] ?? assumption;
    return make("button.small.chip", { onclick, title: "Stop assuming this" }, make("span", {}, prose(text)));
  };
  fill(byId("assumed"), settings.assume?.map(chip) ?? []);
}

// What the snippet offers, and what was inferred for each list that is left open.
export function showChoices({ entries, inferred }) {
  const list = byId("entry");
  const chosen = list.value;
  fill(list, [list.firstElementChild, entries.map((name) => new Option(name))]);
  choose(list, chosen);
  for (const name of Object.keys(LISTS)) {
    byId(name).firstElementChild.textContent = inferred[name] ? `auto: ${inferred[name]}` : "auto";
  }
}

// A link can hold a value that the list lacks.
function choose(list, value) {
  if (![...list.options].some((option) => option.value === value)) list.add(new Option(value));
  list.value = value;
}
