// The marks by which a ball or an event is known wherever it is listed.

import { h } from "../dom.js";
import { count } from "../words.js";

const MARKS = {
  wicket: ["W", "Wicket"],
  four: ["4", "Four"],
  six: ["6", "Six"],
  dot: ["•", "No run"],
  goal: ["G", "Goal"],
  goal_candidate: ["G?", "Possible goal"],
};
const EXTRAS = { wide: "wd", no_ball: "nb", bye: "b", leg_bye: "lb" };

export function outcomeBadge({ outcome, kind, runs, extra }) {
  const name = kind ?? outcome;
  if (kind?.endsWith("_card")) return h("span.badge.card", { "data-outcome": kind });
  if (kind && !MARKS[kind]) return h("span.badge.plain");
  const [mark, title] = MARKS[name] ?? [`${runs}${EXTRAS[extra] ?? ""}`, count(runs, "run")];
  return h("span.badge", { "data-outcome": name, role: "img", "aria-label": title, title }, mark);
}

/** `spans` are [start, end] in code points, which is not how JavaScript indexes a string. */
export function highlighted(text, spans = []) {
  const letters = [...text];
  let done = 0;
  const upTo = (end) => letters.slice(done, (done = Math.max(done, end))).join("");
  return [spans.map(([start, end]) => [upTo(start), h("mark", upTo(end))]), upTo(Infinity)];
}

/** Where to see a hit in its match. */
export const placeInMatch = (hit) => `/matches/${hit.match_id}?at=${hit.id}`;
