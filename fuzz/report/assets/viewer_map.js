// Draws the map with its layers and its units.
/* global recording, latest, unitAt, routeAt, fieldAt, forEachArrow, states, drawLook, colours, hue */
/* exported drawMap */

const canvas = document.getElementById("map");
const pen = canvas.getContext("2d");
const view = { x: recording.width / 2, y: recording.height / 2, zoom: 1 };
const pixelsPerCell = () => view.zoom * Math.min(canvas.width / recording.width, canvas.height / recording.height);
const toPixels = ({ x, y }) => [canvas.width / 2 + (x - view.x) * pixelsPerCell(), canvas.height / 2 + (y - view.y) * pixelsPerCell()];

function useCells() {
  pen.setTransform(pixelsPerCell(), 0, 0, pixelsPerCell(), ...toPixels({ x: 0, y: 0 }));
}

const layerOf = () => Object.assign(document.createElement("canvas"), { width: recording.width, height: recording.height });
const ground = { kinds: layerOf(), blocks: layerOf(), rects: [], done: 0 };

function catchUpGround(tick) {
  const due = latest(recording.edits, tick) + 1;
  if (due < ground.done) Object.assign(ground, { kinds: layerOf(), blocks: layerOf(), rects: [], done: 0 });
  const [kinds, blocks] = [ground.kinds.getContext("2d"), ground.blocks.getContext("2d")];
  blocks.fillStyle = colours.block;
  for (; ground.done < due; ++ground.done) {
    const [, action, x0, y0, x1, y1, kind] = recording.edits[ground.done];
    const box = [x0, y0, x1 - x0, y1 - y0];
    kinds.fillStyle = colours.terrain[Math.min(kind, 3)];
    [
      () => blocks.fillRect(...box),
      () => blocks.clearRect(...box),
      () => ground.rects.push(box),
      () => ground.rects.splice(ground.rects.findIndex((rect) => `${rect}` === `${box}`), 1),
      () => kinds.fillRect(...box),
    ][action]();
  }
}

function stroke(colour, pixels, trace) {
  pen.strokeStyle = colour;
  pen.lineWidth = pixels / pixelsPerCell();
  pen.beginPath();
  trace();
  pen.stroke();
}

function inFours(numbers, visit) {
  for (let i = 0; i < (numbers?.length ?? 0); i += 4) visit(numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]);
}

function drawZones(tick) {
  inFours(recording.maps[latest(recording.maps, tick)]?.[2], (x, y, width, zone) => {
    pen.fillStyle = `hsl(${hue(zone)} 70% 85%)`;
    pen.fillRect(x, y, width, 1.02);
  });
}

function drawPortals(tick) {
  stroke("#0002", 1, () => {
    for (let at = 32; at < Math.max(recording.width, recording.height); at += 32) {
      pen.rect(0, 0, Math.min(at, recording.width), recording.height);
      pen.rect(0, 0, recording.width, Math.min(at, recording.height));
    }
  });
  const portals = recording.maps[latest(recording.maps, tick)]?.[1];
  stroke(colours.portal, 4, () => inFours(portals, (x0, y0, x1, y1) => (pen.moveTo(x0, y0), pen.lineTo(x1, y1))));
}

function drawField(field) {
  const length = 0.7 * Math.min(field[0], 3);
  const [across, down] = [canvas.width, canvas.height].map((pixels) => pixels / 2 / pixelsPerCell() + length);
  const hasBarbs = length * pixelsPerCell() > 5;
  stroke(`${colours.flow}99`, 1, () =>
    forEachArrow(field, (x, y, angle) => {
      if (Math.abs(x - view.x) > across || Math.abs(y - view.y) > down) return;
      const [tipX, tipY] = [x + (Math.cos(angle) * length) / 2, y + (Math.sin(angle) * length) / 2];
      for (const [turn, share] of hasBarbs ? [[0, 1], [0.5, 0.35], [-0.5, 0.35]] : [[0, 1]]) {
        pen.moveTo(tipX, tipY);
        pen.lineTo(tipX - Math.cos(angle + turn) * length * share, tipY - Math.sin(angle + turn) * length * share);
      }
    }));
}

/** A unit that is held up is drawn over the others, and large enough for its shape to show. */
const leastHalfSides = { arrived: 1.5, moving: 1, waiting: 2.5, slipping: 4.5, "gave up": 4.5 };

function drawUnits(tick) {
  const orderOf = new Map();
  for (const [, number, order] of recording.orders.slice(0, latest(recording.orders, tick) + 1)) orderOf.set(number, order);
  const units = recording.units.map((_, place) => unitAt(place, tick));
  for (const [look, least] of Object.entries(leastHalfSides)) {
    units.forEach((unit, place) => {
      if (!unit || states[unit.state].look !== look) return;
      const [number] = recording.units[place];
      const tint = orderOf.has(number) ? `${hue(orderOf.get(number))} 70%` : "0 0%";
      drawLook(pen, look, ...toPixels(unit), Math.max(unit.radius * pixelsPerCell(), least), tint);
    });
  }
}

function drawRoute(route) {
  stroke(colours.route, 2, () => {
    for (let i = 0; i < route.length; i += 2) pen.lineTo(route[i], route[i + 1]);
  });
}

function drawRing({ x, y, radius }) {
  useCells();
  stroke("#000", 2, () => pen.arc(x, y, Math.SQRT2 * radius + 6 / pixelsPerCell(), 0, 2 * Math.PI));
}

/** `picked` is a place, or -1. `flowing` holds the places of the units whose flow is shown. */
function drawMap(tick, { picked, zones, portals, flowing }) {
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
  useCells();
  pen.imageSmoothingEnabled = pixelsPerCell() < 1;
  pen.fillStyle = colours.terrain[0];
  pen.fillRect(0, 0, recording.width, recording.height);
  catchUpGround(tick);
  pen.drawImage(ground.kinds, 0, 0);
  if (zones) drawZones(tick);
  if (portals) drawPortals(tick);
  for (const field of new Set(flowing.map((place) => fieldAt(place, tick)))) if (field) drawField(field);
  pen.drawImage(ground.blocks, 0, 0);
  pen.fillStyle = colours.rectangle;
  for (const rect of ground.rects) pen.fillRect(...rect);
  const unit = unitAt(picked, tick);
  if (unit) drawRoute(routeAt(picked, tick));
  drawUnits(tick);
  if (unit) drawRing(unit);
}
