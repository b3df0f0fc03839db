// How a unit looks in each state, on the map, in the legend and on the timeline. The states differ
// in shape, so none is told by its colour alone.
/* exported drawLook, fillLegend, colours, hue */

const colours = { terrain: ["#fff", "#a7d8f0", "#f9e58a", "#b5c99a"], block: "#52606d", rectangle: "#8aa0b8", route: "#0967d2", flow: "#147d64", portal: "#9446ed" };
const hue = (number) => (number * 137.5 + 210) % 360;

/** The outline parts units that touch, and shows those that overlap. */
function drawBody(pen, tint, lightness, pixel) {
  pen.fillStyle = `hsl(${tint} ${lightness}% / .85)`;
  pen.fillRect(-1, -1, 2, 2);
  if (pixel >= 1) return;
  Object.assign(pen, { strokeStyle: `hsl(${tint} 25%)`, lineWidth: pixel });
  pen.strokeRect(pixel / 2 - 1, pixel / 2 - 1, 2 - pixel, 2 - pixel);
}

/** Each is drawn in the square from -1 to 1. `tint` is a hue and a saturation, and `pixel` a pixel's width. */
const looks = {
  moving: (pen, tint, pixel) => drawBody(pen, tint, 45, pixel),
  arrived: (pen, tint, pixel) => drawBody(pen, tint, 85, pixel),
  waiting(pen, tint, pixel) {
    looks.moving(pen, tint, pixel);
    pen.fillStyle = "#fadb5f";
    pen.fillRect(-0.7, -0.7, 1.4, 1.4);
    pen.fillStyle = "#000";
    for (const left of [-0.55, 0.2]) pen.fillRect(left, -0.55, 0.35, 1.1);
  },
  slipping(pen) {
    pen.beginPath();
    for (const [x, y] of [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]]) pen.lineTo(x, y);
    pen.closePath();
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#a30a8f", lineWidth: 0.4 });
    pen.fill();
    pen.stroke();
  },
  "gave up"(pen) {
    pen.fillStyle = "#8a041a";
    pen.fillRect(-1, -1, 2, 2);
    pen.beginPath();
    for (const y of [-0.7, 0.7]) {
      pen.moveTo(-0.7, y);
      pen.lineTo(0.7, -y);
    }
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.35 });
    pen.stroke();
  },
};

/** The position and the half side are in pixels. */
function drawLook(pen, look, x, y, half, tint = "210 70%") {
  pen.setTransform(half, 0, 0, half, x, y);
  looks[look](pen, tint, 1 / half);
  pen.resetTransform();
}

function fillLegend(list) {
  const add = (name, paint) => {
    const swatch = Object.assign(document.createElement("canvas"), { width: 18, height: 18 });
    paint(swatch.getContext("2d"));
    list.appendChild(document.createElement("li")).append(swatch, name);
  };
  const patch = (colour, height) => (pen) => Object.assign(pen, { fillStyle: colour }).fillRect(1, 9 - height / 2, 16, height);
  for (const look of Object.keys(looks)) add(look, (pen) => drawLook(pen, look, 9, 9, 7));
  add("a colour for each order", (pen) => [1, 2].forEach((order) => drawLook(pen, "moving", 9 * order - 4.5, 9, 4, `${hue(order)} 70%`)));
  add("blocked", patch(colours.block, 16));
  add("rectangle", patch(colours.rectangle, 16));
  ["water", "landing", "other terrain"].forEach((name, kind) => add(name, patch(colours.terrain[kind + 1], 16)));
  add("route", patch(colours.route, 2));
  add("flow", patch(colours.flow, 1));
  add("portal", patch(colours.portal, 4));
}
