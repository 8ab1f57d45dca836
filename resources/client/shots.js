// The strip of shots, and the client's decision on each.

function standingOf(shot) {
  const { decision, choices } = workOn(shot);
  const written = notesWrittenOn(shot).length;
  if (decision) return decision === "approved" ? tag("Approved", "done") : tag("To change", "open");
  if (shot.questions.some((each) => !choices[each.about])) return tag("Question", "question");
  if (written) return tag(counted(written, "comment"), "");
  return shot.approved ? tag("Approved before", "done") : tag("To review", "closed");
}

function showStandings() {
  all("#shots button").forEach((button, clip) => {
    button.lastChild.replaceWith(standingOf(page.shots[page.clips[clip].shot]));
  });
  for (const button of all("[data-decision]")) {
    setPressed(button, button.dataset.decision === workOn(currentShot()).decision);
  }
  const decided = page.shots.filter((shot) => workOn(shot).decision).length;
  const hasBegun = decided || page.shots.some((shot) => notesWrittenOn(shot).length);
  byId("progress").textContent = hasBegun
    ? `${decided} of ${page.shots.length} decided · ${work.unsaved ? "not saved yet" : "ready to email"}`
    : "Watch, comment and decide, then";
}

function showShot() {
  const [shot, strip] = [currentShot(), byId("shots")];
  byId("shot-name").textContent = shot.name;
  byId("shot-label").textContent = shot.label;
  byId("remark").textContent = currentMedia().remark || (shot.approved ? "You have already approved this version." : "");
  byId("next").hidden = player.clip + 1 === page.clips.length;
  all("#shots button").forEach((button, clip) => button.setAttribute("aria-current", String(clip === player.clip)));
  const tile = strip.children[player.clip];
  strip.scrollLeft = tile.offsetLeft - (strip.clientWidth - tile.offsetWidth) / 2;
  byId("answering").scrollTop = 0;
  showStandings();
}

function decide(decision) {
  pause();
  const mine = workOn(currentShot());
  mine.decision = mine.decision === decision ? null : decision;
  changeWork();
  if (mine.decision === "changes" && !notesWrittenOn(currentShot()).length) byId("comment").focus();
}

function goToShot(clip) {
  if (clip < 0 || clip >= page.clips.length) return;
  openClip(clip);
  byId("stage").scrollIntoView({ block: "nearest" });
}

function startShots() {
  const tiles = page.clips.map(({ shot }, clip) =>
    make(
      "button",
      { onclick: () => goToShot(clip), title: page.shots[shot].name },
      make("img", { src: player.sources[clip].picture, alt: "" }),
      make("bdi", {}, page.shots[shot].name),
      make("span", {}),
    ),
  );
  byId("shots").append(...tiles);
  byId("shots").hidden = tiles.length === 1;
  byId("next").onclick = () => goToShot(player.clip + 1);
  for (const button of all("[data-decision]")) button.onclick = () => decide(button.dataset.decision);
  on("clip", showShot);
  on("work", showStandings);
}
