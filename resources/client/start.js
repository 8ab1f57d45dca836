// The keys, and starting the page once all of it has been read.

function onKey(event) {
  const { key, target, shiftKey } = event;
  const isTyping = target.matches("textarea, input:not([type=range])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const action = {
    // On a button, Space presses that button.
    " ": target.matches("button:focus-visible") ? null : togglePlaying,
    k: togglePlaying,
    ArrowLeft: () => step(shiftKey ? -10 : -1),
    ArrowRight: () => step(shiftKey ? 10 : 1),
    Home: () => goToIndex(0),
    End: () => goToIndex(Infinity),
    p: () => goToShot(player.clip - 1),
    n: () => goToShot(player.clip + 1),
    c: () => byId("comment").focus(),
    Escape: () => chooseTool(null),
  }[key];
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  startWork();
  byId("review").hidden = byId("sending").hidden = false;
  byId("opening").remove();
  for (const begin of [startPlayer, startShots, startComposer, startDrawing, startNotes, startSaving]) begin();
  for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog").close();
  addEventListener("keydown", onKey);
  // A button that was clicked gives up the focus, so that Space then plays instead of pressing it again.
  byId("review").addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

  // A comment that was left half written is taken up again where it was.
  const { draft } = work;
  work.draft = null;
  const frames = page.clips[draft?.clip ?? 0].media.frames;
  openClip(draft?.clip ?? 0, { index: draft ? lastAtOrBefore(frames, draft.last_frame ?? draft.frame) : 0 });
  work.draft = draft;
  emit("draft");
}

// A browser that is too old for the page keeps the preview, as does a file that was cut short.
if (window.HTMLDialogElement) {
  document.documentElement.classList.add("scripted");
  addEventListener("DOMContentLoaded", () => {
    if (byId("data")) start();
    else document.documentElement.classList.remove("scripted");
  });
}
