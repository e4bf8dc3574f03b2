// What the server understands of the commentary, shown before anything is uploaded.

import { Problem, send } from "../api.js";
import { field, fill, h, notice, select } from "../dom.js";
import { count, day, dotted, headline, when } from "../words.js";

const SAMPLE = 3;

export class Preview {
  element = h(".preview.stack", { "aria-live": "polite" });
  /** Which match to read from a file that holds several. */
  pick = "";
  /** Resolves to whether the commentary can be used. */
  usable = Promise.resolve(true);
  #reading;

  /** `parts` are the files and the pasted text. */
  read(parts, sport) {
    this.pick = "";
    this.usable = this.#read(parts, sport);
  }

  async #read(parts, sport, chooser) {
    this.#reading?.abort();
    this.#reading = new AbortController();
    fill(this.element, chooser, parts.length > 0 && h("p.muted", "Reading the commentary…"));
    if (!parts.length) return true;
    const body = new FormData();
    for (const part of parts) body.append("commentary", part);
    body.append("match", this.pick);
    body.append("sport", sport);
    try {
      const report = await send("POST", "/commentary", body, this.#reading.signal);
      fill(this.element, chooser, summary(report));
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) return this.usable;
      fill(
        this.element,
        chooser,
        this.#chooser(error, parts, sport) ??
          notice(
            "error",
            error.message,
            error.status === 422 &&
              h("p.muted", `Read as ${sport}. The sport is set beside the title.`),
          ),
      );
      return error.status === 0;
    }
  }

  #chooser({ choices }, parts, sport) {
    if (!choices.length) return null;
    const matches = choices.map(({ value, label }) => [value, dotted(label, value)]);
    const choice = select([["", "Choose a match…"], ...matches], { "data-key": "pick" });
    const chooser = field("This file holds several matches. Which one is in the video?", choice);
    choice.onchange = () => {
      this.pick = choice.value;
      this.usable = this.#read(parts, sport, this.pick ? chooser : null);
    };
    return chooser;
  }
}

function summary({ deliveries, events, innings = [], teams = [], date, competition, warnings }) {
  const records = deliveries ?? events;
  const understood = deliveries ? count(records.length, "ball") : count(records.length, "event");
  const inningsRow = ({ number, batting_team, runs, wickets, first_ball, last_ball, exact }) =>
    h(
      "li",
      h("span", batting_team ?? `Innings ${number}`),
      h("strong", `${exact ? "" : "at least "}${runs}/${wickets}`),
      h("span.muted", `${first_ball} to ${last_ball}`),
    );
  const sampleRow = (record) =>
    h("li", h("strong", when(record)), h("span", dotted(headline(record), record.text)));
  return [
    notice(
      "good",
      h("strong", dotted(`Understood ${understood}`, teams.join(" v "), competition, day(date))),
      h("ul.innings", innings.map(inningsRow)),
      h("ul.sample", records.slice(0, SAMPLE).map(sampleRow)),
    ),
    warnings.map((warning) => notice("warning", warning)),
  ];
}
