// Drawing over a picture. A point is a fraction of the picture itself, whatever bars lie around it.

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = { "#FFD23F": "yellow", "#FF4D4D": "red", "#3FD7FF": "blue", "#FFFFFF": "white" };
const [MOST_STROKES, MOST_POINTS] = [100, 500];

const pencil = {
  tool: null,
  colour: "#FFD23F",
  stroke: null, // The one that is being drawn.
  pointer: null,
  lookedAt: null, // An earlier note whose drawing is shown.
};

function outlineOf({ tool, points }, width, height) {
  const placed = points.map(([across, down]) => [across * width, down * height]);
  const [[fromX, fromY], [toX, toY]] = [placed[0], placed[placed.length - 1]];
  if (tool === "box") return `M${fromX} ${fromY}H${toX}V${toY}H${fromX}Z`;
  if (tool === "pen") return `M${placed[0]}L${placed.join(" ")}`;
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const length = Math.min(0.03 * Math.max(width, height), Math.hypot(toX - fromX, toY - fromY) / 2);
  const barb = (turn) => [toX - length * Math.cos(angle + turn), toY - length * Math.sin(angle + turn)];
  return `M${fromX} ${fromY}L${toX} ${toY}M${barb(0.5)}L${toX} ${toY}L${barb(-0.5)}`;
}

function paintStrokes(svg, strokes, { width, height }) {
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const paths = strokes.map((stroke) => {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", outlineOf(stroke, width, height));
    path.setAttribute("stroke", stroke.colour);
    return path;
  });
  svg.replaceChildren(...paths);
}

function paintMarks() {
  const { frames } = currentMedia();
  const isHere = (note) => (note.frame === null ? true : frames[lastAtOrBefore(frames, note.frame)] === currentFrame());
  const comments = workOn(currentShot()).comments.filter((each) => each.id !== work.draft?.id);
  const notes = player.playing ? [] : [...comments, work.draft, pencil.lookedAt].filter((each) => each && isHere(each));
  const strokes = [...notes.flatMap((each) => each.strokes), pencil.stroke].filter(Boolean);
  paintStrokes(byId("marks"), strokes, currentMedia());
}

function pointOf(event) {
  const box = byId("marks").getBoundingClientRect();
  const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  return shares.map((share) => Number(clamped(share, 0, 1).toFixed(4)));
}

function chooseTool(tool) {
  pencil.tool = tool;
  for (const button of all("[data-tool]")) setPressed(button, button.dataset.tool === tool);
  byId("picture").classList.toggle("drawing", Boolean(tool));
  if (tool) pause();
}

function chooseColour(colour) {
  pencil.colour = colour;
  byId("colour").style.color = colour;
  byId("colour").setAttribute("aria-label", `Change the colour, which is ${COLOURS[colour]}`);
}

function beginStroke(event) {
  if (!pencil.tool || pencil.stroke || event.button || work.draft?.strokes.length >= MOST_STROKES) return;
  event.preventDefault();
  pause();
  if (!readyDraftForDrawing()) return;
  byId("marks").setPointerCapture(event.pointerId);
  pencil.pointer = event.pointerId;
  pencil.stroke = { tool: pencil.tool, points: [pointOf(event)], colour: pencil.colour };
}

function extendStroke(event) {
  const { stroke } = pencil;
  if (!stroke || event.pointerId !== pencil.pointer) return;
  if (stroke.points.length >= MOST_POINTS) stroke.points = stroke.points.filter((_, at) => at % 2 === 0);
  stroke.points = [...(stroke.tool === "pen" ? stroke.points : stroke.points.slice(0, 1)), pointOf(event)];
  paintMarks();
}

function endStroke(event) {
  const { stroke } = pencil;
  if (!stroke || event.pointerId !== pencil.pointer) return;
  pencil.stroke = null;
  const [fromX, fromY] = stroke.points[0];
  const hasMoved = stroke.points.some(([x, y]) => Math.hypot(x - fromX, y - fromY) > 0.005);
  if (hasMoved && event.type === "pointerup") addStroke(stroke);
  paintMarks();
}

function startDrawing() {
  const marks = byId("marks");
  marks.addEventListener("pointerdown", beginStroke);
  marks.addEventListener("pointermove", extendStroke);
  marks.addEventListener("pointerup", endStroke);
  marks.addEventListener("pointercancel", endStroke);
  // A quick stroke would otherwise count as a fling, and the next tap would only stop that.
  marks.addEventListener("touchmove", (event) => pencil.tool && event.preventDefault(), { passive: false });
  marks.addEventListener("click", () => pencil.tool || !currentMedia().film || togglePlaying());
  for (const button of all("[data-tool]")) {
    button.onclick = () => chooseTool(pencil.tool === button.dataset.tool ? null : button.dataset.tool);
  }
  const colours = Object.keys(COLOURS);
  byId("colour").onclick = () => chooseColour(colours[(colours.indexOf(pencil.colour) + 1) % colours.length]);
  chooseColour(pencil.colour);
  on("clip", () => {
    pencil.lookedAt = pencil.stroke = null;
    chooseTool(null);
  });
  for (const name of ["frame", "draft", "work"]) on(name, paintMarks);
}
