import { h, linkButton } from "../dom.js";
import { query } from "../router.js";

/** Links to the pages before and after, by the `offset` in the address. */
export function pager(offset, size, total) {
  const link = (label, to) => {
    const wanted = query();
    wanted.set("offset", to);
    return linkButton(label, `?${wanted}`);
  };
  return h(
    "nav.actions.centred",
    { "aria-label": "Pages" },
    offset > 0 && link("Previous", Math.max(offset - size, 0)),
    offset + size < total && link("Next", offset + size),
  );
}
