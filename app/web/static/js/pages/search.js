// The search page: a query and its filters in the address, and the hits as a grid.

import { Problem, get, working } from "../api.js";
import { button, emptyState, fill, h, linkButton, notice, select } from "../dom.js";
import { emptyLibrary } from "../parts/empty-library.js";
import { exportDialog } from "../parts/export.js";
import { makeReel } from "../parts/jobs.js";
import { openTheatre } from "../player/theatre.js";
import { query, setTitle } from "../router.js";
import { clearFilters, filters, set } from "../search/address.js";
import { facetPanel, filterChips } from "../search/facets.js";
import { hitCard } from "../search/hit-card.js";
import { Hits } from "../search/hits.js";
import { searchBox } from "../search/search-box.js";
import { tickAll, tray } from "../search/selection.js";
import { count } from "../words.js";

const EXAMPLES = {
  cricket: ["pull shot", "cover drive", "boundaries", "six", "wicket", "yorker"],
  football: ["goal", "free kick", "yellow card"],
};
const SORTS = { "": "Best first", match: "Match order" };
const PADDINGS = [["", "Just the action"], ...[2, 5].map((s) => [s, `${s} s either side`])];

export default async function searchPage({ signal }) {
  const { matches } = await get("/matches", { limit: 20 }, signal);
  if (!matches.length) {
    setTitle("");
    return emptyLibrary();
  }
  const box = searchBox((q) => set({ q }), signal);
  const examples = [...new Set(matches.map((match) => match.sport))].flatMap(
    (sport) => EXAMPLES[sport],
  );
  const [reading, facets, found] = [
    h(".reading"),
    h(".facet-list"),
    h("section.found", { "aria-label": "Hits" }),
  ];
  const panel = h(
    "details.facets",
    { open: matchMedia("(width > 800px)").matches },
    h("summary", "Filters"),
    facets,
  );
  let running;

  async function run() {
    const q = (box.input.value = query().get("q") ?? "");
    setTitle(q);
    running?.abort();
    running = new AbortController();
    const hits = new Hits(query(), AbortSignal.any([signal, running.signal]));
    found.ariaBusy = "true";
    try {
      const results = await hits.first();
      const tries = [
        h("span.muted", "Try"),
        examples.map((q) => button(q, () => set({ q }), { look: ".chip" })),
      ];
      fill(reading, q || filters().length ? [understanding(results), filterChips()] : tries);
      fill(facets, facetPanel(results));
      fill(
        found,
        results.total ? grid(hits, results) : nothingFound(results, matches.some(working)),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(reading, filterChips());
      fill(found, notice("error", error.message));
    }
    panel.hidden = !facets.children.length;
    found.ariaBusy = null;
  }

  const onChange = (event) => {
    event.preventDefault();
    run();
  };
  addEventListener("querychange", onChange, { signal });
  box.input.autofocus = !location.search;
  await run();
  return h(
    ".search",
    h("h1.unseen", "Search"),
    box.element,
    reading,
    h(".results", panel, found),
    tray,
  );
}

function understanding({ understood }) {
  const term = ({ text, kind, value, excluded, choices }) => [
    h(
      "span.chip",
      excluded && "not ",
      kind === "tag" ? value.replace(":", ": ") : `${kind}: ${value}`,
    ),
    choices.length > 0 && h("span.muted", `Which ${text}?`),
    choices.map(({ label, q }) => button(label, () => set({ q }), { look: ".chip.on" })),
  ];
  return understood.length > 0 && [h("span.muted", "Looking for"), understood.map(term)];
}

function grid(hits, { total, without_video }) {
  const { parameters } = hits;
  const title = parameters.get("q") || "All clips";
  const play = (index, through) =>
    openTheatre({ title, total, index, through, hitAt: (at) => hits.at(at) });
  const cards = (page, offset) =>
    page.map((hit, at) => hitCard(hit, () => play(offset + at, false)));
  const list = h("ul.hits", cards(hits.hits, 0));
  const more = button("Show more", () => hits.more(), { hidden: hits.hits.length >= total });
  hits.onmore = (page, offset) => {
    list.append(...cards(page, offset));
    more.hidden = hits.hits.length >= total;
  };
  const choice = (name, words, choices, onchange) =>
    select(choices, {
      value: parameters.get(name) ?? "",
      "aria-label": words,
      "data-key": name,
      onchange,
    });
  const watchable = hits.hits.some((hit) => hit.clip_url);
  return [
    h(
      ".toolbar",
      h("h2", { role: "status" }, count(total, parameters.has("all") ? "hit" : "clip")),
      choice("sort", "Order", SORTS, ({ target }) => set({ sort: target.value })),
      choice("lead_s", "Length of clips", PADDINGS, ({ target }) =>
        set({ lead_s: target.value, lag_s: target.value }),
      ),
      h(
        ".actions",
        watchable && [
          button("Play all", () => play(0, true), { look: ".primary", symbol: "play" }),
          button("Download reel", () => makeReel("/search", parameters), { symbol: "download" }),
          button("Tick all", async () => tickAll(await hits.every()), { look: ".writes" }),
        ],
        button("Export", () => exportDialog("/search", hits.hits, parameters)),
      ),
    ),
    list,
    h(".actions.centred", more, unseen(without_video, ".link")),
  ];
}

const unseen = (n, look) =>
  n > 0 &&
  button(`Show ${n.toLocaleString("en")} that no video shows`, () => set({ all: "true" }), {
    look,
  });

function nothingFound({ suggestion, without_video }, stillWorking) {
  let advice = "Try fewer words, a surname, or a stroke such as “cover drive”.";
  if (stillWorking)
    advice = "A match is still being annotated. Its clips will be here when it is ready.";
  else if (without_video) advice = "The commentary has some, but they are not placed in any video.";
  return emptyState(
    "search",
    "No clips found",
    advice,
    suggestion &&
      button(`Search for “${suggestion}”`, () => set({ q: suggestion }), { look: ".primary" }),
    filters().length > 0 && button("Clear the filters", clearFilters),
    unseen(without_video, ""),
    stillWorking && linkButton("See its progress", "/library"),
  );
}
