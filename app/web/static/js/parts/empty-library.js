import { emptyState, linkButton } from "../dom.js";

export const emptyLibrary = () =>
  emptyState(
    "film",
    "Start with a match",
    "Add a video and its ball-by-ball commentary. Then search for “pull shot”, a player or “wicket”, and get just those seconds to watch, collect and send.",
    linkButton("Add your first match", "/upload", {
      look: ".primary.large.writes",
      symbol: "plus",
    }),
  );
