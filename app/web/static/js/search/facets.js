// The filters beside the hits, with their counts.

import { button, h } from "../dom.js";
import { query } from "../router.js";
import { capitalise, label } from "../words.js";
import { clearFilters, filters, groupOf, set, toggle } from "./address.js";

const OPEN = ["batter", "bowler", "outcome", "tag:stroke", "kind", "player", "team", "match"];
const RANGES = { over: ["Overs", { type: "number", min: 1 }], date: ["Dates", { type: "date" }] };
/** Runs and outcomes have a filter of their own. */
const LEFT_OUT = [...Object.keys(RANGES), "tag:outcome", "tag:runs"];
const TITLES = {
  kind: "Event",
  min_confidence: "Confidence",
  role: "Describes",
  all: "Also",
  "tag:field": "Towards",
};
const SINGLE = ["min_confidence", "role"];
const SHOWN = 6;

/** Groups that the user has opened, closed or lengthened stay so from one search to the next. */
const opened = new Map(OPEN.map((key) => [key, true]));
const lengthened = new Set();
const labels = new Map([["all true", "without video"]]);

const titleOf = (key) => TITLES[key] ?? label(key.replace("tag:", ""));
const rank = (key) => (OPEN.includes(key) ? OPEN.indexOf(key) : OPEN.length);

function fold(key, title, content) {
  const ontoggle = ({ target }) => opened.set(key, target.open);
  return h("details.facet", { open: opened.get(key), ontoggle }, h("summary", title), content);
}

function option({ name, value, label: words, count }) {
  const checked = query().has(name, value);
  const onchange = () =>
    SINGLE.includes(name) ? set({ [name]: !checked && value }) : toggle(name, value);
  const box = h("input", { type: "checkbox", checked, onchange, "data-key": `${name} ${value}` });
  return h(
    "label.check",
    box,
    h("span.name", { title: words }, capitalise(words)),
    h("span.count", count),
  );
}

function group([key, counts]) {
  const [first, rest] = [
    counts.slice(0, SHOWN),
    h("div", { hidden: !lengthened.has(key) }, counts.slice(SHOWN).map(option)),
  ];
  const more = button(
    `${counts.length - SHOWN} more`,
    () => {
      lengthened.add(key);
      rest.hidden = false;
      rest.querySelector("input").focus();
      more.remove();
    },
    { look: ".link" },
  );
  return fold(key, titleOf(key), [
    first.map(option),
    rest,
    counts.length > SHOWN && rest.hidden && more,
  ]);
}

function range([key, [title, properties]]) {
  const end = (name, words) =>
    h("input", {
      ...properties,
      value: query().get(name),
      placeholder: words,
      "aria-label": `${title} ${words}`,
      "data-key": name,
      onchange: ({ target }) => !target.value.startsWith("0") && set({ [name]: target.value }),
    });
  return fold(key, title, h(".range", end(`${key}_from`, "from"), end(`${key}_to`, "to")));
}

export function facetPanel({ counts, total }) {
  for (const { name, value, label: words } of counts) labels.set(`${name} ${value}`, words);
  const narrows = ({ name, value, count }) => count !== total || query().has(name, value);
  const groups = [...Map.groupBy(counts, (count) => count.group)]
    .filter(
      ([key, values]) => !LEFT_OUT.includes(key) && (OPEN.includes(key) || values.some(narrows)),
    )
    .sort(([a], [b]) => rank(a) - rank(b));
  return [
    groups.map(group),
    Object.entries(RANGES)
      .filter(([key]) => counts.some(({ name }) => name === key))
      .map(range),
  ];
}

/** The filters in force, each of which a press removes. */
export function filterChips() {
  const chip = ([name, value]) => {
    const words = `${titleOf(groupOf(name, value))}: ${labels.get(`${name} ${value}`) ?? value.replace(/^\w+:/, "")}`;
    return button(words, () => toggle(name, value), {
      look: ".chip.on",
      symbol: "close",
      "aria-label": `Remove ${words}`,
    });
  };
  return [
    filters().map(chip),
    filters().length > 1 && button("Clear all", clearFilters, { look: ".link" }),
  ];
}
