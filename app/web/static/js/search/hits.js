// One search's hits, fetched a page at a time as they are looked at or played.

import { get } from "../api.js";
import { filters, groupOf } from "./address.js";

const PAGE = 24;
const MOST = 10_000;

const countsOf = ({ facets }) =>
  Object.entries(facets).flatMap(([name, counts]) =>
    counts.map((count) => ({ ...count, name, group: groupOf(name, count.value) })),
  );

export class Hits {
  hits = [];
  /** Called with each further page, and the index of its first hit. */
  onmore = () => {};
  #fetching;

  constructor(parameters, signal) {
    Object.assign(this, { parameters, signal });
  }

  #get(extra, parameters = this.parameters) {
    return get("/search", [...parameters, ...Object.entries(extra)], this.signal);
  }

  /** A filter's values are counted without that filter, or a second could never be ticked. */
  async #alternatives(group) {
    const others = [...this.parameters].filter((pair) => groupOf(...pair) !== group);
    return countsOf(await this.#get({ limit: 0 }, others)).filter((count) => count.group === group);
  }

  async first() {
    const groups = [...new Set(filters().map((pair) => groupOf(...pair)))];
    const [results, ...alternatives] = await Promise.all([
      this.#get({ limit: PAGE }),
      ...groups.map((group) => this.#alternatives(group)),
    ]);
    Object.assign(this, { total: results.total, hits: results.hits });
    const unfiltered = countsOf(results).filter((count) => !groups.includes(count.group));
    return { ...results, counts: [...unfiltered, ...alternatives.flat()] };
  }

  more() {
    const offset = this.hits.length;
    return (this.#fetching ??= this.#get({ limit: PAGE, offset, facets: false })
      .then(({ hits }) => {
        this.hits.push(...hits);
        this.onmore(hits, offset);
      })
      .finally(() => (this.#fetching = null)));
  }

  async at(index) {
    if (index >= this.hits.length && index < this.total) await this.more();
    return this.hits[index];
  }

  async every() {
    return (await this.#get({ limit: MOST, facets: false })).hits;
  }
}
