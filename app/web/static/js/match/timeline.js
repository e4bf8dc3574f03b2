// A strip of one video's camera shots, coloured by view, that scrolls along with the player.

import { fill, h } from "../dom.js";
import { clock, dotted, headline, label, when } from "../words.js";

const PX_PER_S = 9;
const VIEWS = { runup: "Run-up", closeup: "Close-up", ground: "Field" };
const viewName = (view) => VIEWS[view] ?? label(view);

export class Timeline {
  #playhead = h(".playhead");
  #track = h(".track");
  #strip = h(".strip", { tabIndex: -1, "aria-hidden": true }, this.#track);
  #legend = h("p.legend");
  #duration_s = 1;
  element = h(".timeline", this.#strip, this.#legend);

  constructor(seek) {
    this.#track.onclick = ({ clientX }) => {
      const { left, width } = this.#track.getBoundingClientRect();
      seek(((clientX - left) / width) * this.#duration_s);
    };
  }

  show({ duration_s }, shots, records) {
    this.#duration_s = duration_s;
    const share = (seconds) => `${(100 * seconds) / duration_s}%`;
    const block = ({ view, replay, start_s, end_s }) =>
      h(`.shot${replay ? ".replay" : ""}`, {
        "data-view": view,
        title: dotted(viewName(view), replay && "replay", clock(start_s)),
        style: `left: ${share(start_s)}; width: ${share(end_s - start_s)}`,
      });
    const flag = (record) =>
      h(
        ".flag",
        {
          title: headline(record),
          style: `left: ${share(record.clip.stroke_s ?? record.clip.moment_s)}`,
        },
        when(record),
      );
    this.#track.style.width = `${duration_s * PX_PER_S}px`;
    fill(this.#track, shots.map(block), records.map(flag), this.#playhead);
    const views = [...new Set(shots.map((shot) => shot.view))];
    fill(
      this.#legend,
      views.map((view) => h("span", h("i", { "data-view": view }), viewName(view))),
      shots.some((shot) => shot.replay) && h("span", h("i.replay"), "Replay"),
    );
  }

  follow(time_s) {
    const { clientWidth, scrollLeft, scrollWidth } = this.#strip;
    const x = (time_s / this.#duration_s) * scrollWidth;
    const hidden = x < scrollLeft || x > scrollLeft + clientWidth * 0.9;
    this.#playhead.style.translate = `${x}px`;
    if (hidden && !this.#strip.matches(":hover")) this.#strip.scrollLeft = x - clientWidth * 0.2;
  }
}
