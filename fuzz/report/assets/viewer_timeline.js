// The strip above the slider, with a row of marks for waiting, for slipping and for giving up.
/* global recording, marks, drawLook */
/* exported drawTimeline, markNear */

const strip = document.getElementById("marks");
const rows = ["waiting", "slipping", "gave up"];
const rowHeight = 16;
const markWidth = 12;
// The middle of the slider's thumb stops this short of each end.
const stripMargin = 8;
const stripX = (tick) => stripMargin + ((strip.width - 2 * stripMargin) * tick) / Math.max(recording.ticks, 1);
let stripShows = "";

/** How many units are in the state, as a share of the most that ever are. */
function drawCounts(pen, rowMarks, bottom) {
  const counts = new Array(strip.width + 1).fill(0);
  for (const { first, last } of rowMarks) {
    ++counts[Math.floor(stripX(first))];
    --counts[Math.floor(stripX(last)) + 1];
  }
  for (let x = 1; x < counts.length; ++x) counts[x] += counts[x - 1];
  const most = Math.max(...counts, 1);
  pen.fillStyle = "#9aa5b1";
  counts.forEach((count, x) => pen.fillRect(x, bottom, 1, -Math.ceil(((rowHeight - 1) * count) / most)));
}

/** A mark that would cover the one before it is left out. */
function drawMarks(pen, rowMarks, y) {
  let free = 0;
  for (const { first, look } of rowMarks) {
    if (stripX(first) < free) continue;
    drawLook(pen, look, Math.round(stripX(first)), y, 5);
    free = stripX(first) + markWidth;
  }
}

/** The marks of the unit with this number stand out, unless it is null. */
function drawTimeline(number) {
  const wanted = `${strip.clientWidth} ${number}`;
  if (stripShows === wanted) return;
  stripShows = wanted;
  [strip.width, strip.height] = [Math.max(strip.clientWidth, 4 * stripMargin), rows.length * rowHeight];
  const pen = strip.getContext("2d");
  rows.forEach((look, row) => {
    const rowMarks = marks.filter((mark) => mark.look === look);
    const middle = (row + 0.5) * rowHeight;
    pen.globalAlpha = number === null ? 1 : 0.3;
    drawCounts(pen, rowMarks, (row + 1) * rowHeight);
    drawMarks(pen, rowMarks, middle);
    pen.globalAlpha = 1;
    drawMarks(pen, rowMarks.filter(({ place }) => recording.units[place][0] === number), middle);
    if (rowMarks.length > 0) return;
    Object.assign(pen, { fillStyle: "#616e7c", font: "11px system-ui, sans-serif", textBaseline: "middle" });
    pen.fillText(["Nobody waits long", "Nobody slips", "Nobody gives up"][row], stripMargin, middle);
  });
}

/** The mark at a pixel of the strip, if any. One of the unit with this number comes first. */
function markNear(x, y, number) {
  const gap = (mark) => Math.abs(stripX(mark.first) - x);
  const near = marks.filter((mark) => mark.look === rows[Math.floor(y / rowHeight)] && gap(mark) <= markWidth / 2);
  near.sort((a, b) => gap(a) - gap(b));
  return near.find(({ place }) => recording.units[place][0] === number) ?? near[0];
}
