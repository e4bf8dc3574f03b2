// The search's state, which lives in the page's address under the API's own parameter names.

import { go, query } from "../router.js";

function change(edit) {
  const wanted = query();
  edit(wanted);
  return go(wanted.size ? `/?${wanted}` : "/");
}

/** An empty value removes its parameter. */
export const set = (values) =>
  change((wanted) => {
    for (const [name, value] of Object.entries(values))
      wanted[value ? "set" : "delete"](name, value || undefined);
  });

export const toggle = (name, value) =>
  change((wanted) => wanted[wanted.has(name, value) ? "delete" : "append"](name, value));

const NOT_FILTERS = ["q", "sort", "lead_s", "lag_s", "next"];

/** As [name, value] pairs. */
export const filters = () => [...query()].filter(([name]) => !NOT_FILTERS.includes(name));

export const clearFilters = () => set(Object.fromEntries(filters().map(([name]) => [name, ""])));

/** Values in one group are alternatives. Each kind of tag is a group of its own. */
export const groupOf = (name, value) => (name === "tag" ? `tag:${value.split(":")[0]}` : name);
