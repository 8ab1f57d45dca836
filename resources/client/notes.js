// The cards beside the picture: the studio's questions, the client's new comments, and the earlier notes.

function fillSection(id, title, cards) {
  byId(id).replaceChildren(...(cards.length ? [make("h3", {}, title), ...cards] : []));
}

function lookAt(note) {
  goToFrame(note.frame);
  // A drawing with no frame would never leave the picture, so asking for it again puts it away.
  const isPutAway = note.frame === null && pencil.lookedAt === note;
  pencil.lookedAt = note.id || isPutAway ? null : note;
  paintMarks();
  byId("stage").scrollIntoView({ block: "nearest" });
}

function figureOf(picture) {
  const marks = document.createElementNS(SVG, "svg");
  marks.setAttribute("class", "marks");
  paintStrokes(marks, picture.strokes, picture);
  const { width, height, caption } = picture;
  const image = make("img", { src: page.pictures[picture.file], alt: "", width, height });
  const framed = make("span", { className: "framed" }, image, marks);
  framed.style.setProperty("--shape", width / height);
  return make("span", { className: "figure" }, framed, make("span", { className: "quiet" }, caption));
}

function picturesOf(pictures) {
  if (!pictures.length) return null;
  const onclick = () => {
    pause();
    byId("closer-pictures").replaceChildren(...pictures.map(figureOf));
    byId("closer").showModal();
  };
  return make("button", { className: "pictures", title: "Look closer", onclick }, ...pictures.map(figureOf));
}

function answerField(shot, note) {
  const field = make("textarea", { rows: 2, dir: "auto", maxLength: page.longest_note, onfocus: pause });
  field.placeholder = "Write your answer";
  field.setAttribute("aria-label", "Your answer to this note");
  field.value = workOn(shot).answers[note.key]?.text ?? "";
  field.hidden = !field.value;
  field.oninput = () => {
    const { answers } = workOn(shot);
    answers[note.key] = { id: answers[note.key]?.id ?? newId(), about: note.key, text: field.value };
    changeWork();
  };
  return field;
}

function noteCard(note) {
  const { progress } = note;
  const field = answerField(currentShot(), note);
  const kept = make("p", { className: "quiet", hidden: field.hidden }, "This goes into your reply as you type it.");
  const answer = link("Answer", () => {
    field.hidden = kept.hidden = false;
    answer.hidden = true;
    field.focus();
  });
  answer.hidden = !field.hidden;
  const canBeShown = note.frame === null ? note.strokes.length : clipWithFrame(note.frame) >= 0;
  const where = note.frame === null ? "Show or hide the drawing" : `Go to frame ${note.frame}`;
  const said = quiet(`${note.whose} on ${note.said_on}`);
  return make(
    "article",
    { className: "card" },
    make("div", { className: "byline" }, said, progress && tag(progress.title, progress.tone)),
    words(note.text || "A drawing"),
    picturesOf(note.pictures),
    progress && quiet(progress.detail),
    picturesOf([note.before, note.after].filter(Boolean)),
    ...note.answers.map((each) =>
      make(
        "div",
        { className: "answer" },
        quiet(each.speaker),
        words(each.text),
        picturesOf(each.pictures),
      ),
    ),
    field,
    kept,
    make("div", { className: "actions" }, canBeShown && link(where, () => lookAt(note)), answer),
  );
}

function questionCard({ about, text, choices }, place) {
  const shot = currentShot();
  const options = choices.map((chosen) => {
    const checked = workOn(shot).choices[about]?.chosen === chosen;
    const onchange = () => {
      const made = workOn(shot).choices;
      made[about] = { id: made[about]?.id ?? newId(), about, chosen };
      pause();
      changeWork();
    };
    const radio = make("input", { type: "radio", name: `question-${place}`, checked, onchange });
    return make("label", { className: "choice" }, radio, make("bdi", {}, chosen));
  });
  return make("fieldset", { className: "card question" }, make("legend", { className: "words" }, text), ...options);
}

function commentCard(comment) {
  const remove = () => {
    if (!confirm("Delete this comment?")) return;
    const mine = workOn(currentShot());
    mine.comments = mine.comments.filter((each) => each.id !== comment.id);
    if (work.draft?.id === comment.id) discardDraft();
    changeWork();
    announce("Your comment has been deleted.");
  };
  const place =
    comment.frame === null
      ? quiet(currentFrame() === null ? "On the picture" : "Whole shot")
      : link(framesInWords(comment.frame, comment.last_frame), () => lookAt(comment));
  return make(
    "article",
    { className: "card mine" },
    make("div", { className: "byline" }, place, link("Edit", () => editComment(comment)), link("Delete", remove)),
    comment.text && words(comment.text),
    comment.strokes.length && quiet("With a drawing"),
  );
}

// A pin above the timeline for each note that has a frame.
function showPins() {
  const { frames } = currentMedia();
  const notes = [...currentShot().notes, ...workOn(currentShot()).comments];
  const pins = notes
    .filter((note) => note.frame !== null && frames.length > 1 && clipWithFrame(note.frame) === player.clip)
    .map((note) => {
      const className = `pin ${note.id ? "mine" : ""}`;
      const pin = make("span", { className, title: note.text, onclick: () => lookAt(note) });
      pin.style.left = `${(100 * lastAtOrBefore(frames, note.frame)) / (frames.length - 1)}%`;
      return pin;
    });
  byId("pins").replaceChildren(...pins);
}

function showComments() {
  fillSection("comments", "Your new comments", workOn(currentShot()).comments.map(commentCard));
  showPins();
}

function startNotes() {
  on("clip", () => {
    const { questions, notes } = currentShot();
    fillSection("questions", questions.length > 1 ? "Questions for you" : "A question for you", questions.map(questionCard));
    fillSection("notes", "Earlier notes, and what was done", notes.map(noteCard));
    showComments();
  });
  on("work", showComments);
}
