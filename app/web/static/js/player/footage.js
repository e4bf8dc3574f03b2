// A <video> that keeps the clock of the uploaded file, whichever file it is really playing.
//
// An upload that the browser cannot play is shown in stretches that the server cuts on demand.

import { address } from "../api.js";
import { h } from "../dom.js";

const STRETCH_S = 12;
const USUAL_FRAME_S = 1 / 25;
const unplayable = new Set();

export const stretchUrl = (videoId, start_s, end_s) =>
  address(`/videos/${videoId}/clip.mp4`, { start_s, end_s });

/** Has the server cut a clip before it is needed. */
export const prepare = (url) => fetch(url, { headers: { Range: "bytes=0-0" } }).catch(() => {});

/** Fires "end" when all of it has played, and "fail" when it cannot be played. */
export class Footage extends EventTarget {
  video = h("video", { playsInline: true, preload: "auto" });
  start_s = 0;
  end_s = 0;
  /** The time between frames. Only a shorter one is learnt, as a busy browser drops frames. */
  frame_s = USUAL_FRAME_S;
  #upload = null;
  #origin_s = 0;
  #wanted_s = 0;
  #playing = false;

  constructor() {
    super();
    const { video } = this;
    video.onerror = () => this.#fallBack();
    video.onloadedmetadata = () => {
      // An unknown video codec beside a known audio codec is no error to a browser.
      if (!video.videoWidth) this.#fallBack();
      else video.currentTime = this.#wanted_s - this.#origin_s;
    };
    video.onended = () => {
      const next_s = this.#origin_s + STRETCH_S;
      if (this.#inStretches && next_s < this.end_s - 0.1) this.#loadStretch(next_s, this.#playing);
      else this.dispatchEvent(new Event("end"));
    };
    this.#learnFrameRate();
  }

  get time_s() {
    return this.video.readyState ? this.#origin_s + this.video.currentTime : this.#wanted_s;
  }

  get #inStretches() {
    return unplayable.has(this.#upload?.id);
  }

  /** Plays a clip that the server has cut from `start_s` to `end_s` of an upload. */
  openClip(url, { start_s, end_s }) {
    Object.assign(this, { start_s, end_s, frame_s: USUAL_FRAME_S });
    this.#upload = null;
    this.#load(url, start_s, start_s, true);
  }

  /** Shows the whole of a match's video, paused at `time_s`. */
  openUpload(upload, time_s) {
    if (upload.id === this.#upload?.id) return this.seek(time_s);
    Object.assign(this, { start_s: 0, end_s: upload.duration_s, frame_s: USUAL_FRAME_S });
    this.#upload = upload;
    if (this.#inStretches) this.#loadStretch(time_s, false);
    else this.#load(address(`/videos/${upload.id}/file`), 0, time_s, false);
  }

  seek(time_s) {
    this.#wanted_s = Math.min(Math.max(time_s, this.start_s), this.end_s - 0.01);
    const within_s = this.#wanted_s - this.#origin_s;
    if (this.#inStretches && !(within_s >= 0 && within_s < STRETCH_S)) {
      this.#loadStretch(this.#wanted_s, !this.video.paused);
    } else if (this.video.readyState) {
      this.video.currentTime = within_s;
    }
  }

  play() {
    this.#playing = true;
    if (this.video.ended) this.seek(this.start_s);
    // A refusal shows as a paused player, and a bad file as an "error" event.
    this.video.play().catch(() => {});
  }

  pause() {
    this.#playing = false;
    this.video.pause();
  }

  close() {
    this.video.removeAttribute("src");
    this.video.load();
  }

  #load(url, origin_s, time_s, playing) {
    this.#origin_s = origin_s;
    this.#wanted_s = time_s;
    this.video.src = url;
    if (playing) this.play();
    else this.pause();
  }

  #loadStretch(time_s, playing) {
    const url = (from_s) =>
      stretchUrl(this.#upload.id, from_s, Math.min(from_s + STRETCH_S, this.end_s));
    const origin_s = Math.floor(Math.min(time_s, this.end_s - 0.1) / STRETCH_S) * STRETCH_S;
    const following = origin_s + STRETCH_S < this.end_s && url(origin_s + STRETCH_S);
    this.#load(url(origin_s), origin_s, time_s, playing);
    this.video.oncanplay = () => this.#inStretches && following && prepare(following);
  }

  #fallBack() {
    if (!this.#upload || this.#inStretches) return this.dispatchEvent(new Event("fail"));
    const time_s = this.video.videoWidth ? this.time_s : this.#wanted_s;
    unplayable.add(this.#upload.id);
    this.#loadStretch(time_s, this.#playing);
  }

  #learnFrameRate(previous_s) {
    this.video.requestVideoFrameCallback((_, { mediaTime }) => {
      const gap_s = mediaTime - previous_s;
      if (!this.video.paused && gap_s > 0.004) this.frame_s = Math.min(gap_s, this.frame_s);
      this.#learnFrameRate(mediaTime);
    });
  }
}
