import { nearby } from "../api.js";
import { h, icon, thumbnail } from "../dom.js";
import { highlighted, outcomeBadge, placeInMatch } from "../parts/records.js";
import { SURE, duration, headline, when } from "../words.js";
import { tickBox } from "./selection.js";

export function hitCard(hit, play) {
  const name = `${when(hit)} ${headline(hit)}`;
  const picture = thumbnail(nearby(hit.thumbnail_url));
  const poster = hit.clip_url
    ? h(
        "button.poster",
        { type: "button", onclick: play, "aria-label": `Play ${name}` },
        picture,
        h("span.length", icon("play"), duration(hit.end_s - hit.start_s)),
        hit.confidence < SURE && h("span.state.unsure", "Unsure"),
      )
    : h(".poster", picture, h("span.length", "No video"));
  return h(
    "li.hit",
    poster,
    hit.clip_url && tickBox(hit, name),
    h("h3", outcomeBadge(hit), h("span.name", { title: headline(hit) }, headline(hit))),
    h("p.phrase", { title: hit.text }, highlighted(hit.phrase, hit.highlights)),
    h("a.where", { href: placeInMatch(hit) }, h("strong", when(hit)), " ", hit.match_title),
  );
}
