// Saving the reply, whose form is set by core/reports/client/reply.py.

const answeredShots = () => page.shots.filter((shot) => workOn(shot).decision || notesWrittenOn(shot).length);

function replyText() {
  // A shot whose answers have all been taken back is listed too, so that this reply replaces the last one.
  const shots = page.shots.map((shot) => ({
    shot_id: shot.shot_id,
    version_id: shot.version_id,
    shot: [...shot.name].slice(0, 200).join(""),
    label: shot.label,
    decision: workOn(shot).decision,
    notes: notesWrittenOn(shot),
  }));
  const [{ browser, name }, saved] = [work, new Date().toISOString()];
  const reply = { stopline_reply: 1, page: page.id, name: name.trim(), browser, saved, shots };
  // Half of an emoji, as cutting a long comment short can leave, is not valid in the file.
  return JSON.stringify(reply, (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value));
}

// A mail program wraps and quotes text, which would break the reply itself.
function replyToPaste() {
  const bytes = [...new TextEncoder().encode(replyText())].map((byte) => String.fromCharCode(byte));
  const [start, end] = page.copy_marks;
  return [start, ...btoa(bytes.join("")).match(/.{1,64}/g), end].join("\n");
}

function replyFile() {
  const stem = `${page.title} ${work.name}`.match(/[\p{L}\p{N}]+/gu) ?? ["review"];
  const name = [...stem.join("-")].slice(0, 60).join("") + page.reply_suffix;
  return new File([replyText()], name, { type: "application/json" });
}

function openSaving() {
  pause();
  commitDraft();
  const lines = page.shots.map((shot) => {
    const [{ decision }, written] = [workOn(shot), notesWrittenOn(shot).length];
    const decided = decision ? standingOf(shot) : tag("No decision", "closed");
    return make("li", {}, make("bdi", {}, shot.name), written && quiet(counted(written, "comment")), decided);
  });
  byId("summary").replaceChildren(...lines);
  byId("name").value = work.name;
  byId("saved").textContent = answeredShots().length ? "" : "You have not commented or decided on anything yet.";
  byId("as-text").hidden = true;
  byId("share").hidden = !navigator.share;
  byId("saving").showModal();
  if (work.name) byId("download").focus();
  else byId("name").focus();
}

// `send` hands the file over and returns what to do next, or nothing if it was not handed over.
async function saveBy(send) {
  if (!byId("saving-form").reportValidity()) return;
  const file = replyFile();
  // Pasted as text, it is a third larger, and more once it is quoted.
  if (file.size * 1.5 > page.largest_reply) {
    byId("saved").textContent = "This reply is too large for us to read. Please remove some of the drawings.";
    return;
  }
  const next = await send(file);
  if (!next) return;
  byId("saved").textContent = next;
  work.unsaved = false;
  keepWork();
  emit("work");
}

function download(file) {
  const anchor = make("a", { href: URL.createObjectURL(file), download: file.name });
  byId("saving").append(anchor);
  anchor.click();
  anchor.remove();
  return `Look in your downloads for ${file.name}, and attach it to an email to us. Thank you!`;
}

async function share(file) {
  const shared = navigator.canShare?.({ files: [file] }) ? { files: [file] } : { text: replyToPaste() };
  try {
    await navigator.share(shared);
    return "Your reply has been shared. Thank you!";
  } catch (error) {
    if (error.name !== "AbortError") byId("saved").textContent = "Sharing did not work. Please save the file instead.";
    return "";
  }
}

async function copy() {
  const field = Object.assign(byId("as-text"), { hidden: false, value: replyToPaste() });
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied. It looks like code, but we can read it. Paste all of it into an email to us. Thank you!";
  } catch {
    return "Copy all of the text below, and paste it into an email to us. Thank you!";
  }
}

function startSaving() {
  byId("finish").onclick = openSaving;
  byId("name").oninput = () => {
    work.name = byId("name").value;
    keepWork();
  };
  byId("saving-form").onsubmit = (event) => {
    event.preventDefault();
    saveBy(download);
  };
  byId("share").onclick = () => saveBy(share);
  byId("copy").onclick = () => saveBy(copy);
}
