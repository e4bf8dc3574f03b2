// How a match's annotation stands.

import { send, working } from "../api.js";
import { button, h, linkButton, notice } from "../dom.js";
import { dotted, duration } from "../words.js";

const STAGES = {
  scan: "Watching the video",
  align: "Matching it to the commentary",
  refine: "Finding the exact moments",
  write: "Saving",
};

export function progressBar({ status, stage, progress, seconds_left }, ...actions) {
  const doing = status === "queued" ? "Waiting for its turn" : (STAGES[stage] ?? "Getting ready");
  const left = seconds_left > 0 && `about ${duration(seconds_left)} left`;
  return h(
    ".progress",
    h("span", dotted(doing, `${Math.floor(progress * 100)}%`, left)),
    actions,
    h("progress", { value: progress, "aria-label": "Annotation" }),
  );
}

/** Progress, or what went wrong and what to do about it. `onchange` gets the match after an action. */
export function statusPanel(match, onchange) {
  const action = (label, path) =>
    button(label, async () => onchange(await send("POST", `/matches/${match.id}/${path}`)), {
      look: ".writes",
      "data-key": path,
    });
  const remedies = h(
    ".actions",
    action("Try again", "annotate"),
    linkButton("Add other files", `/upload?match=${match.id}`, { look: ".writes" }),
  );
  if (working(match)) return h(".panel", progressBar(match, action("Cancel", "cancel")));
  if (match.status === "failed") return notice("error", h("p", match.error), remedies);
  if (match.status === "cancelled")
    return notice("warning", h("p", "Annotation was cancelled."), remedies);
  return null;
}
