// Numbers, times and records, as people say them.

export const count = (n, one, many = `${one}s`) =>
  `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) => capitalise(name.replaceAll("_", " "));
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** 83.4 is "1:23", or "1:23.4" with one decimal. */
export function clock(seconds, decimals = 0) {
  const scale = 10 ** decimals;
  const time = Math.floor(Math.max(seconds, 0) * scale + 1e-6) / scale;
  const [hours, minutes] = [Math.floor(time / 3600), Math.floor(time / 60) % 60];
  const rest = (time % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

export function duration(seconds) {
  if (seconds < 59.5) return `${Math.max(Math.round(seconds), 1)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function size(bytes) {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

export const day = (isoDate) =>
  isoDate &&
  new Date(isoDate).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** When in the match: a ball's number, or an event's minute. */
export const when = ({ ball, clock_s }) =>
  ball ?? (clock_s == null ? "" : `${Math.floor(clock_s / 60) + 1}′`);

/** Who did what, for a hit, a delivery or an event. */
export function headline({ kind, player, team, bowler, batter, ball }) {
  if (kind) return dotted(label(kind), player ?? team);
  return bowler && batter ? `${bowler} to ${batter}` : bowler || batter || `Ball ${ball}`;
}

/** Below this confidence a ball's place is offered for review. */
export const SURE = 0.9;
