// The tabs beside the lowered code. Each of the others is a tool, which asks its question only while it is open.
import { byId } from "./dom.js";
import { Diagrams } from "./tools/diagrams.js";
import { Explore } from "./tools/explore.js";
import { LoadTest } from "./tools/load.js";
import { StackTrace } from "./tools/stack.js";

export class Tabs {
  #tabs = [...byId("tabs").children];
  #open = null;

  constructor(transport, editor, stage) {
    const tools = [Diagrams, Explore, LoadTest, StackTrace].map((Kind) => new Kind(transport, editor, stage));
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.player = stage.player;
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", (event) => {
        this.#select(tab);
        // After a click the arrows step. They move between tabs only for somebody who came by keyboard.
        if (event.detail) this.#panelOf(tab).focus({ preventScroll: true });
      });
      tab.addEventListener("keydown", (event) => {
        const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
        if (!way) return;
        event.preventDefault();
        this.#select(this.#tabs.at((index + way) % this.#tabs.length));
      });
    });
    byId("fill").addEventListener("click", () => this.#fillWindow(byId("fill").ariaPressed !== "true"));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#fillWindow(false));
  }

  refresh() {
    this.#open?.refresh();
  }

  // The snippet has changed, so what is on show is out of date.
  drop() {
    for (const tool of this.tools.values()) tool.drop();
  }

  clear() {
    for (const tool of this.tools.values()) tool.clear();
  }

  #panelOf(tab) {
    return byId(tab.getAttribute("aria-controls"));
  }

  #select(selected) {
    for (const tab of this.#tabs) {
      tab.ariaSelected = tab === selected;
      tab.tabIndex = tab === selected ? 0 : -1;
      this.#panelOf(tab).hidden = tab !== selected;
    }
    selected.focus();
    this.#open?.close();
    this.#open = this.tools.get(this.#panelOf(selected).id);
    if (this.#open) this.#open.open();
    else if (this.player.recording) this.player.goTo(this.player.index);
  }

  #fillWindow(fills) {
    byId("fill").ariaPressed = fills;
  }
}
