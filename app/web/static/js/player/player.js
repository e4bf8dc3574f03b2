// The picture, its controls and its keys.

import { request } from "../api.js";
import { button, fill, h, icon, iconButton } from "../dom.js";
import { clock } from "../words.js";
import { Footage } from "./footage.js";

const SPEEDS = [1, 0.5, 0.25];
const SKIP_S = 5;
const KEYS = [
  ["Space", "play"],
  ["← →", "previous, next"],
  [", .", "frame"],
  ["S", "slow motion"],
  ["L", "loop"],
];

export const keyHints = (...more) =>
  h(
    "p.keys",
    [...KEYS, ...more].map(([keys, does]) =>
      h(
        "span",
        keys.split(" ").map((key) => h("kbd", key)),
        does,
      ),
    ),
  );

export class Player {
  footage = new Footage();
  looping = false;
  caption = h("p.caption");
  /** Called with the footage's time whenever that moves. */
  ontime = () => {};

  #nextFrame;
  #failure = h(".failure", { role: "alert" });
  #clock = h("span.clock");
  #scrubber = h("input", { type: "range", step: "any", "aria-label": "Time" });
  #play = iconButton("play", "Play", () => this.#toggle());
  #speed = button("1×", () => this.#slow(), { look: ".quiet.speed", title: "Slow motion (S)" });
  #loop = iconButton("loop", "Loop", () => this.#toggleLoop(), { "aria-pressed": false });
  #mute = iconButton("sound", "Mute", () => this.#toggleSound(), { "aria-pressed": false });

  /** `move(1)` and `move(-1)` go to the next and the previous clip. `keys` adds to the keys. */
  constructor({ move, keys = {}, signal }) {
    const { footage } = this;
    const { video } = footage;
    this.element = h(
      ".player",
      h(".screen", { onclick: () => this.#toggle() }, video, this.#failure),
      this.caption,
      h(
        ".controls",
        this.#scrubber,
        iconButton("previous", "Previous", () => void move(-1)),
        this.#play,
        iconButton("next", "Next", () => void move(1)),
        this.#clock,
        iconButton("back", "Back one frame", () => this.#step(-1)),
        iconButton("forward", "Forward one frame", () => this.#step(1)),
        this.#speed,
        this.#loop,
        this.#mute,
        document.fullscreenEnabled && iconButton("expand", "Full screen", () => this.#expand()),
      ),
    );
    this.#scrubber.oninput = () => footage.seek(this.#scrubber.valueAsNumber);
    this.#scrubber.onpointerup = () => this.#play.focus({ preventScroll: true });
    for (const type of ["loadstart", "canplay", "waiting", "play", "pause", "seeking", "seeked"]) {
      video.addEventListener(type, () => this.#showState());
    }
    footage.addEventListener("fail", () => this.#explainFailure());
    signal.addEventListener("abort", () => footage.close());
    this.#listenForKeys(signal, {
      " ": () => this.#toggle(),
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      p: () => move(-1),
      n: () => move(1),
      ",": () => this.#step(-1),
      ".": () => this.#step(1),
      s: () => this.#slow(),
      l: () => this.#toggleLoop(),
      m: () => this.#toggleSound(),
      f: () => this.#expand(),
      ...keys,
    });
  }

  #listenForKeys(signal, actions) {
    const onKey = (event) => {
      const { target, shiftKey } = event;
      const key = event.key.toLowerCase();
      const topDialog = [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;
      const skip = { arrowleft: -SKIP_S, arrowright: SKIP_S }[key];
      if (event.ctrlKey || event.metaKey || event.altKey || !actions[key]) return;
      if (topDialog !== this.element.closest("dialog")) return;
      if (target.matches("textarea, select, input:not([type=range])")) return;
      if (key === " " && target.matches(":is(button, summary):not(.plays)")) return;
      event.preventDefault();
      if (skip && (shiftKey || target === this.#scrubber))
        this.footage.seek(this.footage.time_s + skip);
      else actions[key]();
    };
    addEventListener("keydown", onKey, { signal });
  }

  #toggle() {
    if (this.footage.video.paused) this.footage.play();
    else this.footage.pause();
  }

  #step(frames) {
    this.footage.pause();
    this.footage.seek(this.footage.time_s + frames * this.footage.frame_s);
  }

  #slow() {
    const { video } = this.footage;
    const speed = SPEEDS[(SPEEDS.indexOf(video.playbackRate) + 1) % SPEEDS.length];
    video.defaultPlaybackRate = video.playbackRate = speed;
    this.#speed.textContent = `${speed}×`;
    this.#speed.ariaPressed = speed < 1;
  }

  #toggleLoop() {
    this.#loop.ariaPressed = this.looping = !this.looping;
    if (this.looping && this.footage.video.ended) this.footage.play();
  }

  #toggleSound() {
    const { video } = this.footage;
    this.#mute.ariaPressed = video.muted = !video.muted;
    fill(this.#mute, icon(video.muted ? "muted" : "sound"));
  }

  #expand() {
    return document.fullscreenElement
      ? document.exitFullscreen()
      : this.element.requestFullscreen();
  }

  #showState() {
    const { video } = this.footage;
    const verb = video.paused ? "Play" : "Pause";
    if (this.#play.title !== verb) fill(this.#play, icon(verb.toLowerCase()));
    this.#play.ariaLabel = this.#play.title = verb;
    if (video.error) return;
    this.element.classList.toggle("waiting", video.readyState < video.HAVE_CURRENT_DATA);
    fill(this.#failure);
    this.#showTime();
  }

  #showTime() {
    const { time_s, start_s, end_s, video } = this.footage;
    Object.assign(this.#scrubber, { min: start_s, max: end_s, value: time_s });
    this.#scrubber.style.setProperty("--played", (time_s - start_s) / (end_s - start_s));
    this.#scrubber.ariaValueText = clock(time_s);
    this.#clock.textContent = clock(time_s, 1);
    cancelAnimationFrame(this.#nextFrame);
    if (!video.paused) this.#nextFrame = requestAnimationFrame(() => this.#showTime());
    this.ontime(time_s);
  }

  async #explainFailure() {
    const reason = await request(this.footage.video.src, { headers: { Range: "bytes=0-0" } }).then(
      () => "This browser cannot play H.264 video.",
      (problem) => problem.message,
    );
    this.element.classList.remove("waiting");
    fill(this.#failure, icon("warning"), reason);
  }
}
