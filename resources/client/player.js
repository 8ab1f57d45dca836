// Playing the clips in turn. Whenever a film rests, it is sent to the middle of a frame, where no browser
// can round to a neighbour. That is what makes the number on screen exact.

const [MOST_REFETCHES, REFETCH_MILLISECONDS] = [3, 200];
const AWAITED = -1;

const player = {
  clip: 0,
  index: 0, // The picture of the clip that is on screen, or on its way there.
  presented: null, // The picture that the browser last said it had shown, if it says.
  refetches: 0,
  refetchTimer: 0,
  playing: false,
  looping: false,
  stillTimer: 0,
  sources: [], // For each clip, the addresses of its film and its picture.
};

const currentMedia = () => page.clips[player.clip].media;
const currentShot = () => page.shots[page.clips[player.clip].shot];
const currentFrame = () => currentMedia().frames[player.index] ?? null;

function lastAtOrBefore(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

// Phones seek badly in a film that is written into its address, so it becomes a blob when first needed.
function filmAddress(source) {
  if (source.film.startsWith("data:")) {
    const text = atob(source.film.slice(source.film.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    source.film = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  }
  return source.film;
}

function openClip(clip, { index = 0, playing = false } = {}) {
  const [film, still, held] = [byId("film"), byId("still"), byId("held")];
  commitDraft();
  clearTimeout(player.stillTimer);
  clearTimeout(player.refetchTimer);
  // The last picture stays up while the next film loads, so that a cut does not flash black.
  held.hidden = !playing || film.hidden || !film.videoWidth;
  if (!held.hidden) {
    Object.assign(held, { width: film.videoWidth, height: film.videoHeight });
    held.getContext("2d").drawImage(film, 0, 0);
  }
  Object.assign(player, { clip, index, presented: null, refetches: 0, playing: false });
  const [media, source] = [currentMedia(), player.sources[clip]];
  film.pause();
  film.hidden = !media.film;
  still.hidden = Boolean(media.film);
  byId("trouble").hidden = true;
  if (media.film) film.src = filmAddress(source);
  else Object.assign(still, { src: source.picture, alt: currentShot().name });
  for (const id of ["back", "forward", "scrub", "mute", "loop"]) byId(id).disabled = !media.film;
  byId("play").disabled = !media.film && page.clips.length === 1;
  byId("scrub").max = Math.max(0, media.frames.length - 1);
  byId("counter").hidden = !media.frames.length;
  fitPicture();
  emit("clip");
  showPosition();
  settle();
  if (playing) play();
}

function fitPicture() {
  const [stage, media] = [byId("stage"), currentMedia()];
  stage.style.setProperty("--shape", Math.max(0.9, media.width / media.height));
  const scale = Math.min(stage.clientWidth / media.width, stage.clientHeight / media.height);
  Object.assign(byId("picture").style, { width: `${media.width * scale}px`, height: `${media.height * scale}px` });
}

function showPosition() {
  const { times, frames, seconds } = currentMedia();
  const clock = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;
  byId("frame").textContent = currentFrame() ?? "";
  byId("clock").textContent = times.length ? `${clock(times[player.index])} / ${clock(Math.round(seconds))}` : "";
  const scrub = byId("scrub");
  scrub.value = player.index;
  scrub.setAttribute("aria-valuetext", `Frame ${currentFrame() ?? 0}`);
  scrub.style.setProperty("--played", `${(100 * player.index) / Math.max(1, frames.length - 1)}%`);
  byId("play").classList.toggle("playing", player.playing);
  byId("play").setAttribute("aria-label", player.playing ? "Pause" : "Play");
  emit("frame");
}

// A seek that is under way is left to finish, so that dragging shows pictures as it goes.
function settle() {
  const [film, { times }] = [byId("film"), currentMedia()];
  clearTimeout(player.refetchTimer);
  if (film.hidden) byId("stage").removeAttribute("aria-busy");
  if (film.hidden || player.playing) return showPosition();
  byId("stage").setAttribute("aria-busy", "true");
  if (film.seeking || film.readyState < film.HAVE_METADATA) return;
  const [start, end] = times.slice(player.index, player.index + 2);
  const middle = (start + end) / 2;
  if (Math.abs(film.currentTime - Math.min(middle, film.duration)) > (end - start) / 4) {
    film.currentTime = middle;
    return;
  }
  showPosition();
  // A picture that was already on its way when the film paused can land after the one that was asked for.
  if ((player.presented ?? player.index) === player.index || player.refetches >= MOST_REFETCHES) {
    byId("stage").removeAttribute("aria-busy");
    return;
  }
  player.refetchTimer = setTimeout(() => {
    // A browser skips a seek to the time that it is already at.
    if (!player.playing) film.currentTime = middle + ((end - start) * ++player.refetches) / 20;
  }, REFETCH_MILLISECONDS);
}

function pause() {
  clearTimeout(player.stillTimer);
  if (!player.playing) return;
  player.playing = false;
  const [film, { times }] = [byId("film"), currentMedia()];
  film.pause();
  // The picture may be a frame away from the film's clock, so it is always fetched again. What the browser
  // last said it had shown may be out of date, so the frame is not trusted until it speaks again.
  if (player.presented !== null) player.presented = AWAITED;
  if (!film.hidden && film.readyState) film.currentTime = (times[player.index] + times[player.index + 1]) / 2;
  showPosition();
  settle();
}

function goToIndex(index) {
  pause();
  player.refetches = 0;
  player.index = clamped(index, 0, Math.max(0, currentMedia().frames.length - 1));
  settle();
}

const step = (count) => goToIndex(player.index + count);

// Returns the clip of this shot that plays a frame, or -1. An edit may have trimmed the frame away.
function clipWithFrame(frame) {
  const holds = ({ shot, media }) =>
    page.shots[shot] === currentShot() && media.frames[0] <= frame && frame <= media.frames[media.frames.length - 1];
  return holds(page.clips[player.clip]) ? player.clip : page.clips.findIndex(holds);
}

function goToFrame(frame) {
  const clip = frame === null ? -1 : clipWithFrame(frame);
  if (clip < 0) return pause();
  const index = lastAtOrBefore(page.clips[clip].media.frames, frame);
  if (clip === player.clip) goToIndex(index);
  else openClip(clip, { index });
}

function play() {
  const [film, media] = [byId("film"), currentMedia()];
  Object.assign(player, { playing: true, refetches: 0 });
  byId("stage").removeAttribute("aria-busy");
  if (!media.film) player.stillTimer = setTimeout(playOn, media.seconds * 1000);
  else {
    if (player.index === media.frames.length - 1) film.currentTime = player.index = 0;
    film.play().catch((error) => error.name === "AbortError" || pause());
  }
  showPosition();
}

function playOn() {
  if (!player.playing) return;
  player.index = Math.max(0, currentMedia().frames.length - 1);
  if (player.looping && currentMedia().film) play();
  else if (player.clip + 1 < page.clips.length && !work.draft) openClip(player.clip + 1, { playing: true });
  else pause();
}

const togglePlaying = () => (player.playing ? pause() : play());

function followFilm(film) {
  const indexAt = (seconds) =>
    Math.min(currentMedia().frames.length - 1, lastAtOrBefore(currentMedia().times, seconds + 0.0005));
  const follow = (seconds) => {
    if (!player.playing || film.hidden || film.seeking) return;
    player.index = indexAt(seconds);
    showPosition();
  };
  const onPicture = (_, { mediaTime }) => {
    byId("held").hidden = true;
    player.presented = indexAt(mediaTime);
    if (player.playing) follow(mediaTime);
    else settle();
    film.requestVideoFrameCallback(onPicture);
  };
  const onPaint = () => {
    follow(film.currentTime);
    requestAnimationFrame(onPaint);
  };
  if (film.requestVideoFrameCallback) film.requestVideoFrameCallback(onPicture);
  else requestAnimationFrame(onPaint);
}

function showTrouble() {
  const isBeside = !/^(data|blob):/.test(player.sources[player.clip].picture);
  byId("trouble").textContent = isBeside
    ? "This shot was not found. Unzip the whole folder first, then open the page from there."
    : "This browser cannot play the shot. Please try Chrome, Safari, Edge or Firefox.";
  byId("trouble").hidden = false;
  pause();
}

function startPlayer() {
  const [film, stage] = [byId("film"), byId("stage")];
  player.sources = all("#preview .source").map((element) => {
    const [address, poster] = [element.getAttribute("src"), element.getAttribute("poster")];
    return poster ? { film: address, picture: poster } : { film: "", picture: address };
  });
  byId("preview").remove();
  Object.assign(film, { onloadedmetadata: settle, onseeked: settle, onended: playOn, onerror: showTrouble });
  // The phone itself may pause or play the film, as for a call or a headset's button.
  film.onpause = () => film.paused && !film.ended && !film.hidden && pause();
  film.onplay = () => !film.paused && !player.playing && play();
  byId("still").onerror = showTrouble;
  followFilm(film);
  new ResizeObserver(() => requestAnimationFrame(fitPicture)).observe(stage);
  byId("play").onclick = togglePlaying;
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("scrub").oninput = (event) => goToIndex(Number(event.target.value));
  byId("loop").onclick = () => setPressed(byId("loop"), (player.looping = !player.looping));
  byId("mute").onclick = () => setPressed(byId("mute"), (film.muted = !film.muted));
  byId("enlarge").hidden = !document.fullscreenEnabled;
  byId("enlarge").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : stage.parentElement.requestFullscreen();
}
