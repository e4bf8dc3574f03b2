// A match's video with its captions and its timeline.

import { fill, h, select } from "../dom.js";
import { Player, keyHints } from "../player/player.js";
import { headline, when } from "../words.js";
import { Timeline } from "./timeline.js";

/** The usual time from one ball to the next. */
const BALL_S = 40;

const covers = ({ start_s, end_s }, time_s) => start_s <= time_s + 0.01 && time_s < end_s;

/** The bowler's phrases give way to the batter's, though their seconds overlap. */
function latest(phrases) {
  const start_s = Math.max(...phrases.map((phrase) => phrase.start_s));
  return phrases.filter((phrase) => phrase.start_s === start_s).map(({ phrase }) => phrase);
}

export class Viewer {
  video = null;
  #match = { videos: [], records: [], shots: [], phrases: [] };
  /** The records and phrases that this video shows. */
  #here = { records: [], phrases: [] };
  #current = null;
  #picker = h("div");
  #hints = h("div");

  /** `onplaying` gets the id of the record on screen. The rest is as for a Player. */
  constructor({ onplaying, ...options }) {
    this.player = new Player(options);
    this.footage = this.player.footage;
    this.timeline = new Timeline((time_s) => this.footage.seek(time_s));
    this.player.ontime = (time_s) => onplaying(this.#follow(time_s));
    this.elements = [
      this.player.element,
      h(".under-player", this.#picker, this.timeline.element, this.#hints),
    ];
  }

  show(match) {
    this.#match = match;
    fill(
      this.#hints,
      match.sport === "cricket" ? keyHints(["H", "this ball is here"]) : keyHints(),
    );
    const first = match.records.find((record) => record.clip)?.clip;
    const kept = match.videos.find((video) => video.id === this.video?.id);
    if (kept) this.#showVideo(kept);
    else if (match.videos.length)
      this.open(first?.video ?? match.videos[0].name, first?.start_s ?? 0);
    else this.video = null;
  }

  open(name, time_s) {
    const video = this.#match.videos.find((video) => video.name === name);
    this.#current = null;
    if (video !== this.video) this.#showVideo(video);
    this.footage.openUpload(video, time_s);
  }

  /** Plays a record's clip. For one with none, waits where its placed neighbours suggest. */
  goTo(record) {
    const { records } = this.#match;
    const index = records.indexOf(record);
    const before = records.slice(0, index).findLast(({ clip }) => clip)?.clip;
    const ahead = records.slice(index).findIndex(({ clip }) => clip);
    const after = ahead < 0 ? null : records[index + ahead].clip;
    if (!this.video) return;
    if (record.clip) {
      this.open(record.clip.video, record.clip.start_s);
      this.#current = record;
      this.footage.play();
    } else if (before ?? after) {
      this.open(
        (before ?? after).video,
        before?.end_s ?? Math.max(after.start_s - ahead * BALL_S, 0),
      );
      this.footage.pause();
    }
  }

  #showVideo(video) {
    const { videos, records, shots, phrases } = this.#match;
    this.video = video;
    this.#here = {
      records: records.filter(({ clip }) => clip?.video === video.name),
      phrases: phrases.filter((phrase) => phrase.video === video.name),
    };
    this.timeline.show(
      video,
      shots.filter((shot) => shot.video === video.name),
      this.#here.records,
    );
    const picker = select(
      videos.map(({ name }) => [name, name]),
      { value: video.name, "aria-label": "Video", "data-key": "video" },
    );
    picker.onchange = () => this.open(picker.value, 0);
    fill(this.#picker, videos.length > 1 && picker);
  }

  #follow(time_s) {
    const { footage, player } = this;
    const past_s = time_s - this.#current?.clip.end_s;
    if (player.looping && !footage.video.paused && past_s > -0.1 && past_s < 0.5) {
      footage.seek(this.#current.clip.start_s);
      return this.#current.id;
    }
    // Clips can overlap: the one that is playing is seen out.
    const shown = this.#here.records.filter(({ clip }) => covers(clip, time_s));
    const record = shown.find(({ id }) => id === this.#current?.id) ?? shown.at(-1);
    const phrases = this.#here.phrases.filter(
      (p) => p.delivery_id === record?.id && covers(p, time_s),
    );
    const words = record?.kind ? record.text : latest(phrases).join(", ");
    const caption = words || (record ? `${when(record)} ${headline(record)}` : "");
    if (player.caption.textContent !== caption) player.caption.textContent = caption;
    this.timeline.follow(time_s);
    this.#current = record;
    return record?.id;
  }
}
