// The search field, with completions as an ARIA combobox.

import { get } from "../api.js";
import { fill, h, icon } from "../dom.js";

export function searchBox(onsearch, signal) {
  const list = h("ul.suggestions", {
    id: "suggestions",
    role: "listbox",
    "aria-label": "Suggestions",
  });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "A stroke, a player, an outcome…",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    "aria-label": "Search",
    "aria-controls": "suggestions",
    "aria-autocomplete": "list",
  });
  let suggestions = [];
  let active = -1;
  let asking;

  function show(found, at = -1) {
    [suggestions, active] = [found, at];
    const option = ({ q, kind }, index) =>
      h(
        "li",
        {
          id: `suggestion-${index}`,
          role: "option",
          "aria-selected": index === at,
          onclick: () => submit(q),
        },
        h("span", q),
        h("small", kind !== "tag" && kind),
      );
    fill(list, found.map(option));
    list.hidden = !found.length;
    input.ariaExpanded = found.length > 0;
    input.setAttribute("aria-activedescendant", at < 0 ? "" : `suggestion-${at}`);
  }

  function dismiss() {
    asking?.abort();
    show([]);
  }

  function submit(q) {
    dismiss();
    if (matchMedia("(hover: none)").matches) input.blur(); // Put the phone's keyboard away.
    onsearch((input.value = q.trim()));
  }

  input.oninput = async () => {
    if (!input.value.trim()) return dismiss();
    asking?.abort();
    asking = new AbortController();
    const reply = await get("/search/suggest", { q: input.value }, asking.signal).catch(() => null);
    if (reply) show(reply.suggestions);
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!suggestions.length || !(step || event.key === "Escape")) return;
    event.preventDefault();
    const places = suggestions.length + 1; // The field itself is one.
    if (step) show(suggestions, ((active + 1 + step + places) % places) - 1);
    else dismiss();
  };
  input.onblur = dismiss;
  list.onmousedown = (event) => event.preventDefault();
  const focusOnSlash = (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    input.select();
    input.focus();
  };
  addEventListener("keydown", focusOnSlash, { signal });

  const element = h(
    "form.search-box",
    { role: "search" },
    icon("search"),
    input,
    h("button.button.primary", { type: "submit" }, "Search"),
    list,
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    submit(suggestions[active]?.q ?? input.value);
  };
  show([]);
  return { element, input };
}
