// Writing a comment. The draft stays on the frame where it was begun, however the film moves afterwards.

const MOST_COMMENTS = 300; // On one shot.

function openDraft() {
  pause();
  work.draft ??= {
    id: newId(),
    clip: player.clip,
    scope: "frame",
    text: "",
    frame: currentFrame(),
    last_frame: null,
    strokes: [],
  };
  return work.draft;
}

function changeDraft() {
  const { draft } = work;
  const isEdit = draft && workOn(currentShot()).comments.some((each) => each.id === draft.id);
  if (draft && !isEdit && draft.scope === "frame" && !draft.text && !draft.strokes.length) work.draft = null;
  keepWork();
  emit("draft");
}

// One comment's drawing is on one frame. Drawing on another frame finishes that comment and begins a new one.
function readyDraftForDrawing() {
  const { draft } = work;
  if (draft?.scope === "range" && draft.frame !== currentFrame()) {
    const end = draft.last_frame;
    goToFrame(draft.frame);
    draft.keptEnd = end;
    announce(`A range is drawn on its first frame, ${draft.frame}.`);
    return false;
  }
  if (draft?.strokes.length && draft.frame !== currentFrame()) commitDraft();
  return true;
}

function addStroke(stroke) {
  const draft = openDraft();
  if (draft.scope !== "range") Object.assign(draft, { scope: "frame", frame: currentFrame() });
  draft.strokes.push(stroke);
  changeDraft();
}

function placeOf(draft) {
  if (draft.scope === "shot" || draft.frame === null) return { frame: null, last_frame: null };
  const end = draft.scope === "range" ? (draft.last_frame ?? draft.frame) : draft.frame;
  // A drawing belongs to the first frame, so a range that has one cannot run backwards from it.
  const first = draft.strokes.length ? draft.frame : Math.min(draft.frame, end);
  const last = Math.max(draft.frame, end);
  return { frame: first, last_frame: last > first ? last : null };
}

function commitDraft() {
  const { draft } = work;
  if (!draft) return;
  work.draft = null;
  if (draft.text.trim() || draft.strokes.length) {
    const mine = workOn(page.shots[page.clips[draft.clip].shot]);
    const comment = { id: draft.id, text: draft.text.trim(), ...placeOf(draft), strokes: draft.strokes };
    mine.comments = [...mine.comments.filter((each) => each.id !== draft.id), comment];
    mine.comments.sort((one, other) => (one.frame ?? -Infinity) - (other.frame ?? -Infinity) || 0);
    changeWork();
    announce("Your comment has been added.");
  }
  changeDraft();
}

function editComment(comment) {
  const isWhole = comment.frame === null && currentFrame() !== null;
  commitDraft();
  goToFrame(comment.frame);
  const scope = isWhole ? "shot" : comment.last_frame === null ? "frame" : "range";
  work.draft = { ...comment, strokes: [...comment.strokes], clip: player.clip, scope, keptEnd: comment.last_frame };
  changeDraft();
  byId("comment").focus();
}

function discardDraft() {
  work.draft = null;
  changeDraft();
}

function chooseScope(scope) {
  const draft = openDraft();
  Object.assign(draft, { scope, frame: draft.frame ?? currentFrame(), keptEnd: null });
  draft.last_frame = scope === "range" ? currentFrame() : null;
  changeDraft();
}

// A range ends at the playhead. Going back to its first frame, to draw or to edit, keeps the end it had.
function followWithRange() {
  const { draft } = work;
  if (draft?.scope !== "range") return;
  draft.last_frame = currentFrame() === draft.frame ? (draft.keptEnd ?? null) : currentFrame();
  if (!player.playing) keepWork();
}

function placeInWords(draft) {
  if (currentFrame() === null) return "";
  const { frame, last_frame } = draft ? placeOf(draft) : { frame: currentFrame(), last_frame: null };
  if (frame === null) return "On the whole shot";
  if (draft?.scope === "range" && last_frame === null) return `From frame ${frame}. Now move to where it ends.`;
  return `On ${framesInWords(frame, last_frame).toLowerCase()}`;
}

function showDraft() {
  const [{ draft }, { comments }, field] = [work, workOn(currentShot()), byId("comment")];
  const isEdit = comments.some((each) => each.id === draft?.id);
  if (field.value !== (draft?.text ?? "")) field.value = draft?.text ?? "";
  field.disabled = !isEdit && comments.length >= MOST_COMMENTS;
  byId("scopes").hidden = !currentMedia().film;
  for (const radio of all("#scopes input")) {
    radio.checked = radio.value === (draft?.scope ?? "frame");
    radio.disabled = radio.value === "shot" && Boolean(draft?.strokes.length);
  }
  byId("place").textContent = placeInWords(draft);
  const canMove = draft?.scope === "frame" && !draft.strokes.length && draft.frame !== currentFrame();
  byId("move").hidden = !canMove || player.playing;
  byId("move").textContent = `Move to ${currentFrame()}`;
  byId("discard").hidden = !draft;
  byId("add").textContent = isEdit ? "Update" : "Add comment";
  byId("add").disabled = !(draft?.text.trim() || draft?.strokes.length);
  byId("undo").disabled = !draft?.strokes.length;
}

function startComposer() {
  const [field, form] = [byId("comment"), byId("composer")];
  field.maxLength = page.longest_note;
  field.onfocus = pause;
  field.oninput = () => {
    const text = field.value;
    openDraft().text = text;
    changeDraft();
  };
  field.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("add").click();
    if (event.key === "Escape") field.blur();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    commitDraft();
    chooseTool(null);
    field.blur();
  };
  for (const radio of all("#scopes input")) radio.onchange = () => chooseScope(radio.value);
  byId("discard").onclick = discardDraft;
  byId("move").onclick = () => {
    work.draft.frame = currentFrame();
    changeDraft();
  };
  byId("undo").onclick = () => {
    work.draft.strokes.pop();
    changeDraft();
  };
  on("frame", followWithRange);
  for (const name of ["frame", "draft"]) on(name, showDraft);
}
