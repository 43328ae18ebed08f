// A pasted stack trace, in the terms of the source.
import { byId, note } from "../dom.js";
import { remarkList } from "../report.js";
import { Tool } from "./tool.js";

export class StackTrace extends Tool {
  waiting = "Reading it…";

  constructor(...parts) {
    super("stack", ...parts);
  }

  question() {
    const trace = byId("trace").value;
    return trace.trim() ? { ask: "stack", trace } : null;
  }

  layOut({ rows, remarks }) {
    return [remarkList(rows, this.stage), remarks.map(note)];
  }
}
