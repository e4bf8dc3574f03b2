// <sightscreen-search key="ss_publishable_..."> searches the server that this script came from.
(() => {
  if (customElements.get("sightscreen-search")) return;
  const script = document.currentScript.src;
  const MAX_LIMIT = 100;

  function element(tag, attributes = {}, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  }

  function highlighted({ phrase, highlights }) {
    const letters = [...phrase]; // The offsets count code points.
    const text = (start, end) => letters.slice(start, end).join("");
    const parts = highlights.flatMap(([start, end], index) => [
      text(highlights[index - 1]?.[1] ?? 0, start),
      element("mark", {}, text(start, end)),
    ]);
    return [...parts, text(highlights.at(-1)?.[1] ?? 0)];
  }

  function where(hit) {
    const players = [hit.bowler, hit.batter].filter(Boolean).join(" to ");
    const what = hit.ball ? `${hit.ball} ${players}` : hit.player;
    return [what, hit.match_title].filter(Boolean).join(" · ");
  }

  class SightscreenSearch extends HTMLElement {
    static observedAttributes = ["query", "key", "filters", "limit"];
    #input = element("input", { type: "search", list: "ideas", autocomplete: "off", "aria-label": "Search the video" });
    #ideas = element("datalist", { id: "ideas" });
    #status = element("p", { class: "status", part: "status", role: "status" });
    #list = element("ol", { part: "hits" });
    #more = element("button", { class: "more", hidden: "" }, "Show more");
    #video = element("video", { controls: "", playsinline: "", autofocus: "" });
    #words = element("p");
    #dialog = element("dialog", { "aria-label": "Clip" });
    #calls = {};
    #query = "";
    #typing;
    #changing;

    constructor() {
      super();
      const style = element("link", { rel: "stylesheet", href: new URL("search.css", script) });
      const form = element("form", { role: "search", part: "form" }, this.#input, this.#ideas, element("button", {}, "Search"));
      const close = element("button", {}, "Close");
      const body = element("div", { hidden: "" }, form, this.#status, this.#list, this.#more, this.#dialog);
      this.#dialog.append(close, this.#video, this.#words);
      this.attachShadow({ mode: "open" }).append(style, body);

      style.onload = style.onerror = () => (body.hidden = false);
      form.onsubmit = (event) => {
        event.preventDefault();
        this.search(this.#input.value);
      };
      this.#input.oninput = (event) => {
        clearTimeout(this.#typing);
        // Choosing an idea from the list is not typing.
        if (!event.inputType || event.inputType === "insertReplacementText") this.search(this.#input.value);
        else this.#typing = setTimeout(() => this.#suggest(), 250);
      };
      this.#more.onclick = () => this.#show(this.#list.children.length);
      close.onclick = () => this.#dialog.close();
      this.#dialog.addEventListener("click", (event) => event.target === this.#dialog && this.#dialog.close());
      this.#dialog.onclose = () => this.#video.pause();
      this.#video.onerror = () => (this.#words.textContent = "This clip cannot be played. Try searching again.");
    }

    connectedCallback() {
      this.#input.placeholder = this.getAttribute("placeholder") ?? "Search for a stroke, a player or a moment";
    }

    attributeChangedCallback(name, _, value) {
      if (name === "query") this.#query = value ?? "";
      clearTimeout(this.#changing); // Attributes come one by one.
      if (this.#query || this.hasAttribute("query")) this.#changing = setTimeout(() => this.search(this.#query));
    }

    search(query) {
      clearTimeout(this.#typing);
      this.#input.value = this.#query = query;
      return this.#show(0);
    }

    async #show(offset) {
      const limit = Math.min(Number(this.getAttribute("limit")) || 12, MAX_LIMIT);
      const parameters = new URLSearchParams(this.getAttribute("filters") ?? "");
      for (const [name, value] of Object.entries({ q: this.#query, limit, offset, facets: false })) parameters.set(name, value);
      this.#list.setAttribute("aria-busy", true);
      try {
        const { total, hits, suggestion } = await this.#call("search", parameters);
        if (!offset) this.#list.replaceChildren();
        this.#list.append(...hits.map((hit) => this.#card(hit)));
        this.#more.hidden = this.#list.children.length >= total;
        this.#status.textContent = total ? `${total.toLocaleString()} ${total === 1 ? "clip" : "clips"}.` : "No clips found.";
        if (suggestion) {
          const retry = element("button", {}, `Search for “${suggestion}”`);
          retry.onclick = () => this.search(suggestion);
          this.#status.append(retry);
        }
      } catch (error) {
        if (error.name === "AbortError") return;
        if (!offset) this.#list.replaceChildren();
        this.#more.hidden = !offset;
        this.#status.textContent = error.message;
      }
      this.#list.setAttribute("aria-busy", false);
    }

    async #suggest() {
      const reply = await this.#call("search/suggest", new URLSearchParams({ q: this.#input.value })).catch(() => null);
      if (reply) this.#ideas.replaceChildren(...reply.suggestions.map(({ q }) => element("option", { value: q })));
    }

    async #call(route, parameters) {
      this.#calls[route]?.abort();
      const { signal } = (this.#calls[route] = new AbortController());
      const key = this.getAttribute("key")?.trim();
      if (key && !key.startsWith("ss_publishable_")) {
        throw new Error("This needs a publishable key. Every visitor can read the one given here: revoke it.");
      }
      const url = new URL(`../../api/v1/${route}?${parameters}`, script);
      const headers = key ? { Authorization: `Bearer ${key}` } : {};
      const response = await fetch(url, { headers, signal, credentials: "omit" }).catch((error) => {
        if (signal.aborted) throw error;
        throw new Error(`The video server is down, or ${location.origin} is not in its SIGHTSCREEN_CORS_ORIGINS.`);
      });
      if (response.ok) return response.json();
      const problem = await response.json().catch(() => ({}));
      throw new Error(problem.detail ?? `The video server answered ${response.status}.`);
    }

    #card(hit) {
      const card = element(
        "button",
        { class: "hit", part: "hit" },
        element("span", { class: "picture" }, element("img", { loading: "lazy", alt: "", src: hit.thumbnail_url })),
        element("span", { class: "phrase" }, ...highlighted(hit)),
        element("span", { class: "where" }, where(hit)),
      );
      card.onclick = () => {
        const event = new CustomEvent("sightscreen-play", { detail: hit, bubbles: true, cancelable: true });
        if (!this.dispatchEvent(event)) return;
        Object.assign(this.#video, { poster: hit.thumbnail_url, src: hit.clip_url });
        this.#words.replaceChildren(hit.text, element("span", { class: "where" }, where(hit)));
        this.#dialog.showModal();
        this.#video.play().catch(() => {}); // Closing the dialog may cut in.
      };
      return element("li", {}, card);
    }
  }

  customElements.define("sightscreen-search", SightscreenSearch);
})();
