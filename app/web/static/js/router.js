// Shows the page that the address names.
//
// A page is a module in pages/ whose default export takes {id, signal} and returns its element.
// `signal` aborts when the user leaves. A page that keeps its state in the query string listens for
// "querychange" and cancels it, so as not to be rebuilt.

import { emptyState, fill, button, linkButton } from "./dom.js";
import { readSession, session } from "./session.js";

const PAGES = {
  "": "search",
  upload: "upload",
  library: "library",
  players: "players",
  playlists: "playlists",
  "playlists/": "playlist",
  "matches/": "match",
};
const main = document.querySelector("main");
let visit;
let shownPath;

function pageAt(path) {
  const [, name, id] = path.match(/^\/([^/]*\/?)(.*)/);
  return { name: PAGES[name], id };
}

export const query = () => new URLSearchParams(location.search);

export function setTitle(title) {
  document.title = title ? `${title} · Sightscreen` : "Sightscreen";
}

export function go(url) {
  if (new URL(url, location).href !== location.href) history.pushState(null, "", url);
  return follow();
}

function follow() {
  const change = new Event("querychange", { cancelable: true });
  if (location.pathname !== shownPath || dispatchEvent(change)) return show();
}

/** Builds the current page afresh. */
export async function show() {
  const moved = shownPath && shownPath !== location.pathname;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  shownPath = location.pathname;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const section = shownPath.split("/")[1].replace("matches", "library");
    link.ariaCurrent = link.pathname === `/${section}` ? "page" : null;
  }
  main.ariaBusy = "true";
  const page = await build(signal).catch(failure);
  if (signal.aborted) return;
  main.ariaBusy = null;
  fill(main, page);
  if (moved) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  if (matchMedia("(hover: hover)").matches) main.querySelector("[autofocus]")?.focus();
}

async function build(signal) {
  if (!session.rights) await readSession();
  const { name, id } = session.rights === "none" ? { name: "sign-in" } : pageAt(shownPath);
  return (await import(`./pages/${name}.js`)).default({ id, signal });
}

function failure(error) {
  if (!("status" in error) && error.name !== "AbortError") reportError(error);
  return error.status === 404
    ? emptyState("search", "Not found", error.message, linkButton("Go to the library", "/library"))
    : emptyState("warning", "This page did not load", error.message, button("Try again", show));
}

export function start() {
  addEventListener("popstate", follow);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.hash || link.target || link.origin !== location.origin) return;
    if (!pageAt(link.pathname).name) return;
    event.preventDefault();
    go(link.href);
  });
  show();
}
