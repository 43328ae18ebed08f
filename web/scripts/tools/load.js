// Many requests at once: their latency, and the threads that they take.
import { byId, make, note, pill } from "../dom.js";
import { imageOf } from "./pictures.js";
import { Tool } from "./tool.js";

export class LoadTest extends Tool {
  waiting = "Sending the requests…";

  constructor(...parts) {
    super("load", ...parts);
  }

  question() {
    return { ask: "load", requests: byId("requests").valueAsNumber, rate: byId("rate").valueAsNumber || null };
  }

  layOut({ status, verdict, sentences, figures, chart, assumptions }) {
    const cells = Object.entries(figures).map(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
    return [
      make("p", {}, pill(status, verdict), " ", sentences.join(" ")),
      make("div.beside", {}, imageOf(chart, "Threads, queue and latency over time"), make("dl.fields", {}, cells)),
      assumptions.map(note),
    ];
  }
}
