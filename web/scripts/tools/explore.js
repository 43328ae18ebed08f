// Each distinct result that some schedule gives, and a way to step through it.
import { focusStepper } from "../controls.js";
import { byId, make, note, pill, prose } from "../dom.js";
import { Tool } from "./tool.js";

export class Explore extends Tool {
  waiting = "Searching the schedules…";

  constructor(...parts) {
    super("explore", ...parts);
  }

  question() {
    return { ask: "explore", seconds: Number(byId("seconds").value) };
  }

  layOut({ verdict, extent, results, more }) {
    const items = results.map((result, index) => this.#item(result, index + 1));
    const rest = more > 0 && `And ${more} more.`;
    return [make("p", {}, make("strong", {}, verdict)), make("ol.results", {}, items), note(rest), note(extent)];
  }

  #item(result, number) {
    const { outcome, headline, message, output, story, schedule } = result;
    const onclick = ({ target }) => this.#stepThrough(result, number, target.closest("li"));
    const button = make("button.small", { onclick, "aria-label": `Step through result ${number}` }, "Step through");
    return make(
      "li",
      {},
      make("div.heading", {}, pill(outcome, `${number}. ${headline}`), button),
      [message, ...story].map((sentence) => sentence && make("p", {}, prose(sentence))),
      output && make("pre.output", {}, output),
      note(schedule ? `To replay it, add the comment // schedule: ${schedule}` : "This is the default schedule."),
    );
  }

  async #stepThrough({ entry, schedule }, number, item) {
    const reply = await this.channel.ask({ ask: "replay", ...this.editor.snippet, entry, schedule });
    if (!reply) return;
    if (reply.failure) return item.append(note(reply.failure));
    this.stage.showSteps(reply.answer, `Result ${number}`);
    this.stage.player.goTo(0);
    focusStepper();
  }
}
