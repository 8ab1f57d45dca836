// What the client has written and decided. It is kept in the browser, where the browser allows that.

let page; // All that the studio put on the page.
let work = { browser: newId(), name: "", shots: {}, draft: null, unsaved: false };

const storageKey = () => `review-${page.id}`;

function loadWork() {
  try {
    work = { ...work, ...JSON.parse(localStorage.getItem(storageKey())) };
  } catch {
    // Without storage, the work lasts until the page is closed.
  }
}

function keepWork() {
  try {
    localStorage.setItem(storageKey(), JSON.stringify(work));
  } catch {
    // The warning on leaving still guards it.
  }
}

function changeWork() {
  work.unsaved = true;
  keepWork();
  emit("work");
}

// `answers` are to earlier notes and `choices` to questions. Both are listed by the key of the note.
function workOn(shot) {
  work.shots[shot.version_id] ??= { decision: null, comments: [], answers: {}, choices: {} };
  return work.shots[shot.version_id];
}

function notesWrittenOn(shot) {
  const { comments, answers, choices } = workOn(shot);
  return [...comments, ...Object.values(answers).filter((each) => each.text.trim()), ...Object.values(choices)];
}

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function startWork() {
  page = JSON.parse(byId("data").textContent);
  loadWork();
  addEventListener("beforeunload", (event) => {
    if (work.unsaved || work.draft) {
      event.preventDefault();
      event.returnValue = true;
    }
  });
  // The same page may be open in two tabs, and neither should overwrite the other's work.
  addEventListener("storage", (event) => {
    if (event.key !== storageKey()) return;
    const { draft } = work;
    loadWork();
    work.draft = draft;
    emit("work");
  });
}
