// The replay viewer's controls: the moment that is shown, and the mouse and keys that change it.
/* global recording, unitAt, placeOf, fieldAt, marks, states, fillLegend, canvas, view, pixelsPerCell, drawMap */
/* global strip, drawTimeline, markNear, switches, readAddress, writeAddress */

const element = (id) => document.getElementById(id);
const within = (value, low, high) => Math.min(Math.max(value, low), high);
const wholeMap = { ...view };
const closestZoom = 1024;
const hasTeams = recording.bodies.some(([, , , team]) => team !== 0);
let now = 0;
let playing = false;

const pickedNumber = () => (/^\d{1,9}$/.test(element("unit").value) ? Number(element("unit").value) : null);
const pickedPlace = () => placeOf(pickedNumber(), now);
const pickedUnit = () => unitAt(pickedPlace(), now);

function describePicked() {
  const unit = pickedUnit();
  if (pickedNumber() === null) return "Click a unit to see its route.";
  if (!unit) return `There is no unit ${pickedNumber()} on this tick.`;
  const { look, reason } = states[unit.state];
  let text = `Unit ${pickedNumber()}${hasTeams ? ` of team ${unit.team}` : ""}: ${look}${reason ? ` (${reason})` : ""} at (${unit.x.toFixed(2)}, ${unit.y.toFixed(2)})`;
  text += unit.since ? ` since tick ${unit.since}.` : ".";
  if (!element("flow").checked) return text;
  if (!fieldAt(pickedPlace(), now)) return `${text} It follows no flow field now.`;
  return `${text} Only its flow field is shown${recording.flow.lag > 1 ? `, up to ${recording.flow.lag} ticks late` : ""}.`;
}

function showCutCommand() {
  const [tick, number] = [Math.floor(now), pickedNumber()];
  const options = `--tick ${tick} --unit ${number} --out tick-${tick}-unit-${number}.scene`;
  const command = pickedUnit() && recording.ticks > 0 ? `${element("cut").dataset.start} ${options}` : "";
  element("copy").disabled = command === "";
  if (element("cut").value === command) return;
  element("cut").value = command;
  element("copied").value = "";
}

function draw() {
  const on = Object.fromEntries(switches.map((id) => [id, element(id).checked]));
  const { x, y } = (on.follow && pickedUnit()) || view;
  Object.assign(view, { x: within(x, 0, recording.width), y: within(y, 0, recording.height) });
  // The text comes first, since its height decides the map's.
  element("time").value = Math.floor(now);
  element("tick").value = `Tick ${Math.floor(now)} of ${recording.ticks}`;
  element("about").value = describePicked();
  showCutCommand();
  const picked = pickedPlace();
  const flowing = [...recording.units.keys()].filter((place) => on.flow && (pickedNumber() === null || place === picked));
  drawMap(now, { ...on, picked, flowing });
  drawTimeline(pickedNumber());
  writeAddress({ tick: Math.floor(now), unit: pickedNumber(), ...view, ...on });
}

/** A pause is on a whole tick, so that the address names just what is shown. */
function setPlaying(wanted) {
  playing = wanted;
  element("play").textContent = playing ? "Pause" : "Play";
  now = playing && now >= recording.ticks ? 0 : Math.floor(now);
}

function pauseOn(tick) {
  now = within(tick, 0, recording.ticks);
  setPlaying(false);
}

let lastTime = performance.now();
setInterval(() => {
  const seconds = (performance.now() - lastTime) / 1000;
  lastTime = performance.now();
  if (!playing) return;
  now = Math.min(now + seconds * element("rate").value, recording.ticks);
  if (now === recording.ticks) setPlaying(false);
  draw();
}, 16);

const pointOf = (event) => ({
  x: view.x + (event.offsetX - canvas.width / 2) / pixelsPerCell(),
  y: view.y + (event.offsetY - canvas.height / 2) / pixelsPerCell(),
});

function isInView(point) {
  return Math.abs(point.x - view.x) * pixelsPerCell() < canvas.width / 2 && Math.abs(point.y - view.y) * pixelsPerCell() < canvas.height / 2;
}

function zoomBy(factor, about = [pickedUnit(), { ...view }].find((point) => point && isInView(point))) {
  const change = within(view.zoom * factor, 1, closestZoom) / view.zoom;
  Object.assign(view, { x: about.x + (view.x - about.x) / change, y: about.y + (view.y - about.y) / change, zoom: view.zoom * change });
}

function lookAt(wanted) {
  element("follow").checked = false;
  Object.assign(view, wanted);
}

const panBy = (right, down) => lookAt({ x: view.x + right / pixelsPerCell(), y: view.y + down / pixelsPerCell() });

function pickNear(point) {
  let least = 12 / pixelsPerCell();
  let nearest = "";
  recording.units.forEach(([number], place) => {
    const unit = unitAt(place, now);
    const gap = unit ? Math.hypot(unit.x - point.x, unit.y - point.y) - unit.radius : Infinity;
    if (gap < least) [least, nearest] = [gap, number];
  });
  element("unit").value = nearest;
}

function goToMark(mark) {
  if (!mark) return;
  pauseOn(mark.first);
  element("unit").value = recording.units[mark.place][0];
  const unit = pickedUnit();
  if (unit && !isInView(unit)) Object.assign(view, { x: unit.x, y: unit.y });
}

/** `way` is 1 for the next mark and -1 for the one before. */
function stepToMark(way) {
  const [sought, number, picked] = [element("sought").value, pickedNumber(), pickedPlace()];
  const isSought = ({ look, place }) => ["all", look].includes(sought) || (sought === "picked" && recording.units[place][0] === number);
  const beyond = marks.filter((mark) => isSought(mark) && way * (mark.first - Math.floor(now) || mark.place - picked) > 0);
  goToMark(beyond.at(way > 0 ? 0 : -1));
}

async function copyCutCommand() {
  element("cut").select();
  // A page that is served over plain HTTP has no navigator.clipboard.
  const isCopied = await navigator.clipboard?.writeText(element("cut").value).then(() => true, () => false);
  element("copied").value = isCopied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
}

function showAddress() {
  const asked = readAddress();
  for (const id of switches) element(id).checked = asked[id];
  element("unit").value = asked.unit ?? "";
  pauseOn(asked.tick ?? 0);
  const centre = (asked.zoom !== null && pickedUnit()) || wholeMap;
  Object.assign(view, { x: asked.x ?? centre.x, y: asked.y ?? centre.y, zoom: within(asked.zoom ?? 1, 1, closestZoom) });
}

const buttons = {
  play: () => setPlaying(!playing),
  closer: () => zoomBy(2),
  further: () => zoomBy(0.5),
  whole: () => lookAt(wholeMap),
  earlier: () => stepToMark(-1),
  later: () => stepToMark(1),
  copy: () => (setPlaying(false), copyCutCommand()),
};
const panPixels = 80;
const toggleFollowing = () => (element("follow").checked = !element("follow").checked);
const keys = {
  ArrowLeft: () => panBy(-panPixels, 0), ArrowRight: () => panBy(panPixels, 0),
  ArrowUp: () => panBy(0, -panPixels), ArrowDown: () => panBy(0, panPixels),
  "+": buttons.closer, "=": buttons.closer, "-": buttons.further, 0: buttons.whole,
  " ": buttons.play, ",": () => pauseOn(now - 1), ".": () => pauseOn(now + 1), "[": buttons.earlier, "]": buttons.later,
  f: toggleFollowing, F: toggleFollowing, Escape: () => (element("unit").value = ""),
};

/** A control that has the focus keeps the keys that work it. */
function belongsToControl({ target, key }) {
  if (target.matches("#unit, select")) return key !== "Escape";
  return key === " " ? target.matches("button, [type=checkbox]") : key.startsWith("Arrow") && target.matches("#time");
}

const thenDraw = (action) => (event) => {
  action(event);
  draw();
};

document.onkeydown = (event) => {
  // AltGr, which some keyboards need for the brackets, counts as Ctrl and Alt together.
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (!keys[event.key] || isShortcut || belongsToControl(event)) return;
  event.preventDefault();
  thenDraw(keys[event.key])();
};

let dragged = 0;
const isDragging = () => dragged >= 4;
canvas.onpointerdown = () => (dragged = 0);
canvas.onpointermove = (event) => {
  if (event.buttons === 0) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  if (!isDragging()) return;
  panBy(-event.movementX, -event.movementY);
  draw();
};
canvas.onclick = thenDraw((event) => isDragging() || pickNear(pointOf(event)));
canvas.onwheel = thenDraw((event) => {
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 400), pointOf(event));
});
strip.onclick = thenDraw((event) => goToMark(markNear(event.offsetX, event.offsetY, pickedNumber())));
element("time").max = recording.ticks;
element("time").oninput = thenDraw(() => (now = Number(element("time").value)));
for (const [id, action] of Object.entries(buttons)) element(id).onclick = thenDraw(action);
for (const id of ["unit", ...switches]) element(id).oninput = draw;
window.onresize = draw;
window.onhashchange = thenDraw(showAddress);

fillLegend(element("legend"));
showAddress();
draw();
