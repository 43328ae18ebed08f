// The exported page: it holds a result for each host that fitted.
import { byId, pageData } from "./dom.js";
import { Pane, readOnly } from "./pane.js";
import { Stage } from "./stage.js";

const { source, lowered, host, results } = pageData();
const stage = new Stage(new Pane(byId("source"), "C# source", readOnly));

stage.source.show(source);
stage.showLowered(lowered);
stage.showResult(results[host]);
for (const input of byId("hosts").querySelectorAll("input")) {
  input.disabled = !(input.value in results);
  input.addEventListener("change", () => stage.showResult(results[input.value]));
}
