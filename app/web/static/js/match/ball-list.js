// The ball-by-ball list (in football, the events), with tabs for those that need a look.

import { button, fill, h, icon } from "../dom.js";
import { outcomeBadge } from "../parts/records.js";
import { SURE, dotted, headline, when } from "../words.js";

export const isUnsure = ({ clip, pin }) => clip && !pin && clip.confidence < SURE;

const TABS = {
  Placed: { holds: ({ clip }) => clip, none: "Nothing is placed in the video yet." },
  Unsure: {
    holds: isUnsure,
    none: "Sightscreen is sure of everything that it placed.",
  },
  Unplaced: { holds: ({ clip, pin }) => !clip && !pin, none: "Nothing is left to place." },
  All: { holds: () => true, none: "The commentary appears here once it is annotated." },
};

function stateOf(record) {
  if (record.pin)
    return h("span.state.pinned", icon("pin"), record.pin.video ? "Pinned" : "Not in the video");
  if (!record.clip) return h("span.state", "Unplaced");
  return isUnsure(record) && h("span.state.unsure", "Unsure");
}

const periodOf = ({ innings, batting_team, period }) =>
  innings ? dotted(`Innings ${innings}`, batting_team) : period && `Period ${period}`;

export class BallList {
  /** The record that the user picked. It stays picked while they look for it in the video. */
  chosen = null;
  #records = [];
  #rows = new Map();
  #tab = null;
  #playing = null;
  #tabs = h(".tabs", { role: "group", "aria-label": "Show" });
  #list = h("ol.balls");
  #tools = h("div.tools");
  element = h("section.ball-list", { "aria-label": "Ball by ball" }, this.#tabs, this.#list);

  /** `toolsFor(record)` gives what shows under the chosen record. */
  constructor({ onchoose, toolsFor }) {
    Object.assign(this, { onchoose, toolsFor });
  }

  /** Records that stop fitting the tab stay while they are chosen, so a fix can be checked. */
  get #shown() {
    return this.#records.filter((record) => TABS[this.tab].holds(record) || record === this.chosen);
  }

  get tab() {
    return this.#tab ?? (this.#records.some((record) => record.clip) ? "Placed" : "All");
  }

  show(records) {
    this.#records = records;
    this.chosen = records.find((record) => record.id === this.chosen?.id) ?? null;
    const tab = ([name, { holds }]) =>
      button([name, h("span.count", records.filter(holds).length)], () => this.#switchTo(name), {
        look: ".quiet",
        "aria-pressed": name === this.tab,
        "data-key": name,
      });
    const shown = this.#shown;
    this.#rows = new Map(shown.map((record) => [record.id, this.#row(record)]));
    const entries = shown.map((record, index) => [
      periodOf(record) !== periodOf(shown[index - 1] ?? {}) &&
        periodOf(record) &&
        h("li.period", periodOf(record)),
      this.#rows.get(record.id),
    ]);
    const focus = document.activeElement.dataset.key;
    fill(this.#tabs, Object.entries(TABS).map(tab));
    fill(this.#list, shown.length ? entries : h("li.none", TABS[this.tab].none));
    this.#rows.get(this.#playing)?.classList.add("playing");
    this.#showTools();
    if (focus)
      this.#list.querySelector(`[data-key="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
  }

  choose(record) {
    this.#rows.get(this.chosen?.id)?.classList.remove("chosen");
    this.chosen = record;
    if (this.#rows.has(record.id)) this.#showTools();
    else this.show(this.#records);
    this.onchoose(record);
    this.reveal();
  }

  /** Chooses the record `steps` after the one that is playing or chosen. */
  move(steps) {
    const shown = this.#shown;
    const from = (this.tab === "Placed" && this.#playing) || this.chosen?.id;
    const record = shown[shown.findIndex(({ id }) => id === from) + steps];
    if (record) this.choose(record);
  }

  markPlaying(id) {
    if (id === this.#playing) return;
    this.#rows.get(this.#playing)?.classList.remove("playing");
    this.#rows.get((this.#playing = id))?.classList.add("playing");
  }

  reveal() {
    this.#rows.get(this.chosen?.id)?.scrollIntoView({ block: "nearest" });
  }

  #switchTo(name) {
    this.#tab = name;
    if (this.chosen && !TABS[name].holds(this.chosen)) this.chosen = null;
    this.show(this.#records);
    this.#list.scrollTop = 0;
  }

  #showTools() {
    const row = this.#rows.get(this.chosen?.id);
    if (!row) return;
    fill(this.#tools, this.toolsFor(this.chosen));
    row.classList.add("chosen");
    row.append(this.#tools);
  }

  #row(record) {
    return h(
      "li.ball",
      h(
        "button.plays",
        { type: "button", "data-key": record.id, onclick: () => this.choose(record) },
        h("span.number", when(record)),
        outcomeBadge(record),
        h("span.who", h("strong", headline(record)), stateOf(record)),
        h("span.text", record.text),
      ),
    );
  }
}
