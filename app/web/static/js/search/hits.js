// One search's hits, fetched a page at a time as they are looked at or played.

import { get } from "../api.js";

const PAGE = 24;
const MOST = 10_000;

export class Hits {
  hits = [];
  /** Called with each further page, and the index of its first hit. */
  onmore = () => {};
  #fetching;

  constructor(parameters, signal) {
    Object.assign(this, { parameters, signal });
  }

  #get(extra) {
    return get("/search", [...this.parameters, ...Object.entries(extra)], this.signal);
  }

  async first() {
    const results = await this.#get({ limit: PAGE });
    Object.assign(this, { total: results.total, hits: results.hits });
    return results;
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
