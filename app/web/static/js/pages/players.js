// The register of players: who is who across matches, and how they bat and bowl.

import { get, send } from "../api.js";
import { button, emptyState, field, fill, h, iconButton, pageHead, select } from "../dom.js";
import { ask, toast } from "../parts/dialogs.js";
import { setTitle } from "../router.js";
import { count, dotted } from "../words.js";

const SHOWN = 50;
const HANDS = { "": "Bats…", right: "Right-handed", left: "Left-handed" };
const BOWLING = {
  "": "Bowls…",
  pace: "Pace",
  "off-spin": "Off-spin",
  "leg-spin": "Leg-spin",
  "left-arm spin": "Left-arm spin",
};

export default async function playersPage({ signal }) {
  setTitle("Players");
  const ticked = new Set();
  const list = h("div");
  const filter = h("input", {
    type: "search",
    placeholder: "Find a player",
    "aria-label": "Find a player",
    oninput: refresh,
  });
  const merge = button("Merge", askMerge, { look: ".writes", disabled: true });

  async function refresh() {
    const q = filter.value;
    const { total, players } = await get("/players", { q, limit: SHOWN }, signal);
    if (q !== filter.value) return;
    const advice = q
      ? "Try a part of the surname."
      : "Players appear here once a match has commentary.";
    fill(
      list,
      total ? h("ul.rows", players.map(row)) : emptyState("person", "No players", advice),
      total > SHOWN &&
        h("p.muted.centred", `The first ${SHOWN} of ${total}. Type a name to find the others.`),
    );
  }

  function tick(name, on) {
    ticked[on ? "add" : "delete"](name);
    merge.disabled = ticked.size < 2;
    merge.textContent = merge.disabled ? "Merge" : `Merge ${ticked.size} names`;
  }

  function askMerge() {
    const names = [...ticked].sort((a, b) => b.length - a.length);
    const choice = select(
      names.map((name) => [name, name]),
      { name: "into" },
    );
    ask("These are one player", field("Name to keep", choice), "Merge", async ({ into }) => {
      await send("POST", "/players/merge", { names, into });
      for (const name of names) tick(name, false);
      await refresh();
    });
  }

  function row({ name, aliases, teams, balls_faced, balls_bowled, ...traits }) {
    const trait = (key, words, choices) =>
      select(choices, {
        value: traits[key] ?? "",
        "aria-label": `${name}: ${words}`,
        onchange: async ({ target }) => {
          await send("PATCH", "/players", { name, [key]: target.value || null });
          toast(`Saved ${name}’s ${words}.`);
        },
      });
    const split = (alias) =>
      ask(
        `Is ${alias} someone else?`,
        h("p", `${alias} will no longer count as ${name}.`),
        "Split",
        async () => {
          await send("POST", "/players/split", { alias });
          await refresh();
        },
      );
    const rename = () =>
      ask(
        `Rename ${name}`,
        field("Name", h("input", { name: "into", required: true, value: name })),
        "Save",
        async ({ into }) => {
          await send("POST", "/players/merge", { names: [name], into });
          await refresh();
        },
      );
    const alias = (text) =>
      button(text, () => split(text), {
        look: ".chip.writes",
        symbol: "close",
        "aria-label": `Split ${text} from ${name}`,
      });
    const record = [
      balls_faced && `faced ${count(balls_faced, "ball")}`,
      balls_bowled && `bowled ${balls_bowled}`,
    ];
    const role = balls_faced >= balls_bowled ? "batter" : "bowler";
    return h(
      "li.row",
      h("input.writes", {
        type: "checkbox",
        checked: ticked.has(name),
        "aria-label": `Tick ${name}`,
        onchange: ({ target }) => tick(name, target.checked),
      }),
      h(
        ".about",
        h("a.title", { href: `/?${new URLSearchParams({ [role]: name })}` }, name),
        h("p.muted", dotted(teams.join(", "), ...record)),
        h(".chips", aliases.filter((other) => other !== name).map(alias)),
      ),
      h(
        ".actions.writes",
        trait("batting_hand", "batting hand", HANDS),
        trait("bowling_type", "bowling", BOWLING),
        iconButton("edit", `Rename ${name}`, rename),
      ),
    );
  }

  await refresh();
  const advice =
    "Tick two names of one player to merge them. Hands and bowling types become search filters.";
  return h(".narrow", pageHead("Players", advice, filter, merge), list);
}
