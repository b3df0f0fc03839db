// Breadth-first search as a Hullwalk subject: hullwalk farm --command 'node pathfinder.js'
"use strict";

const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

let width = 0;
let height = 0;
let blocked = new Uint8Array(0);

/** @type {(x: number, y: number) => boolean} */
const isFree = (x, y) => x >= 0 && y >= 0 && x < width && y < height && !blocked[y * width + x];

/** @type {(startX: number, startY: number, goalX: number, goalY: number) => string} */
function answer(startX, startY, goalX, goalY) {
  if (!isFree(startX, startY)) return "blocked";
  const parents = new Int32Array(width * height).fill(-1);
  const start = startY * width + startX;
  const goal = goalY * width + goalX;
  parents[start] = start;
  const queue = [start];
  for (const cell of queue) {
    if (cell === goal) break;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (const [dx, dy] of STEPS) {
      const next = cell + dy * width + dx;
      if (!isFree(x + dx, y + dy) || parents[next] >= 0) continue;
      if (!isFree(x + dx, y) || !isFree(x, y + dy)) continue; // No corner is cut.
      parents[next] = cell;
      queue.push(next);
    }
  }
  if (parents[goal] < 0) return "none";
  const path = [goal];
  while (path[0] !== start) path.unshift(parents[path[0]]);
  const centres = path.map((cell) => `${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}`);
  return `reached ${centres.join(" ")}`;
}

console.log("subject javascript-bfs edits");
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [keyword, ...words] = line.split(" ");
  const [x0, y0, x1, y1] = words.map((word) => Math.floor(Number(word)));
  if (keyword === "world") {
    [width, height] = [x0, y0];
    blocked = new Uint8Array(width * height);
  } else if (keyword === "block" || keyword === "clear") {
    const value = keyword === "block" ? 1 : 0;
    for (let y = y0; y < y1; ++y) blocked.fill(value, y * width + x0, y * width + x1);
  } else if (keyword === "path") {
    console.log(answer(x0, y0, x1, y1));
  }
});
