const video = document.querySelector("video");
const notice = document.querySelector(".notice");
const entries = [...document.querySelectorAll("li button")];
const [caption, previous, toggle, next] = ["caption", "previous", "toggle", "next"].map((id) =>
  document.getElementById(id),
);
let current = 0;

video.addEventListener("playing", () => document.body.classList.add("playing"));
video.addEventListener("pause", () => document.body.classList.remove("playing"));
video.addEventListener("error", () => (notice.hidden = false));
notice.hidden = !video.error;

function play(index) {
  const entry = entries[index];
  if (!entry) return;
  current = index;
  notice.hidden = true;
  video.poster = entry.querySelector("img").src;
  video.src = entry.dataset.clip;
  video.play().catch(() => {}); // Another click, or the browser's autoplay rules, may cut in.
  caption.replaceChildren(...entry.querySelector("div").cloneNode(true).children);
  mark();
}

function mark() {
  entries.forEach((entry, index) => entry.setAttribute("aria-current", index === current));
  toggle.textContent = `${current + 1} / ${entries.length}`;
  previous.disabled = current === 0;
  next.disabled = current === entries.length - 1;
}

function showList(shown) {
  document.body.classList.toggle("listing", shown);
  toggle.setAttribute("aria-expanded", shown);
}

if (entries.length) {
  mark();
  entries.forEach((entry, index) =>
    entry.addEventListener("click", () => {
      showList(false);
      play(index);
    }),
  );
  previous.addEventListener("click", () => play(current - 1));
  next.addEventListener("click", () => play(current + 1));
  toggle.addEventListener("click", () => showList(!document.body.classList.contains("listing")));
  video.addEventListener("ended", () =>
    play("loop" in video.dataset ? (current + 1) % entries.length : current + 1),
  );
  // Have the server cut the next clip while this one plays.
  video.addEventListener("playing", () => {
    const url = entries[current + 1]?.dataset.clip;
    if (url) fetch(url, { method: "HEAD", mode: "no-cors" }).catch(() => {});
  });
}
