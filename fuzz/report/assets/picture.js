"use strict";

// Deep enough to see 1/65536 of a cell in a small scene.
const deepestZoom = 8192;

function attachViewer(viewer) {
  const map = viewer.querySelector(".map");
  const readout = viewer.querySelector("output");
  const box = map.viewBox.baseVal;
  const whole = { x: box.x + box.width / 2, y: box.y + box.height / 2, side: box.width };
  const marks = [...map.querySelectorAll("circle")].map((mark) => [mark, mark.r.baseVal.value]);
  let view = { ...whole };

  function show(x, y, side) {
    side = Math.min(Math.max(side, whole.side / deepestZoom), whole.side);
    const room = (whole.side - side) / 2;
    const within = (value, middle) => Math.min(Math.max(value, middle - room), middle + room);
    view = { x: within(x, whole.x), y: within(y, whole.y), side };
    map.setAttribute("viewBox", `${view.x - side / 2} ${view.y - side / 2} ${side} ${side}`);
    for (const [mark, radius] of marks) mark.setAttribute("r", (radius * side) / whole.side);
    viewer.classList.toggle("zoomed", side < whole.side);
    readout.value = side < whole.side ? `${Math.round(whole.side / side)}×` : "";
  }

  function pointOf(event) {
    const outer = map.ownerSVGElement.getScreenCTM().inverse();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(outer);
    const scale = view.side / whole.side;
    return { x: view.x + (at.x - whole.x) * scale, y: view.y + (at.y - whole.y) * scale };
  }

  viewer.addEventListener("click", ({ target }) => {
    const pin = map.querySelector(".pin");
    const action = target.dataset.zoom;
    if (action === "in") show(view.x, view.y, view.side / 2);
    if (action === "out") show(view.x, view.y, view.side * 2);
    if (action === "reset") show(whole.x, whole.y, whole.side);
    if (action === "spot") show(pin.cx.baseVal.value, pin.cy.baseVal.value, view.side / 8);
  });

  viewer.querySelector(".frame").addEventListener("keydown", (event) => {
    const step = view.side / 8;
    const move = {
      ArrowLeft: [-step, 0, 1], ArrowRight: [step, 0, 1], ArrowUp: [0, -step, 1], ArrowDown: [0, step, 1],
      "+": [0, 0, 0.5], "=": [0, 0, 0.5], "-": [0, 0, 2], 0: [0, 0, deepestZoom],
    }[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    show(view.x + move[0], view.y + move[1], view.side * move[2]);
  });

  // A plain wheel scrolls the page until the picture is zoomed.
  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && view.side === whole.side) return;
    event.preventDefault();
    const at = pointOf(event);
    const factor = event.deltaY < 0 ? 0.8 : 1.25;
    show(at.x + (view.x - at.x) * factor, at.y + (view.y - at.y) * factor, view.side * factor);
  }, { passive: false });

  map.addEventListener("dblclick", (event) => {
    const at = pointOf(event);
    show(at.x, at.y, view.side / 2);
  });

  let grabbed = null;
  map.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    grabbed = pointOf(event);
  });
  map.addEventListener("pointermove", (event) => {
    const at = pointOf(event);
    if (grabbed && event.buttons === 1) {
      show(view.x + grabbed.x - at.x, view.y + grabbed.y - at.y, view.side);
      return;
    }
    grabbed = null;
    // Hexes are labelled one by one.
    if (!map.dataset.frame) return;
    const [left, top, cellsPerPixel] = map.dataset.frame.split(" ").map(Number);
    const cells = (origin, pixel) => (origin + pixel * cellsPerPixel).toFixed(5);
    readout.value = `(${cells(left, at.x)}, ${cells(top, at.y)})`;
  });
}

document.querySelectorAll(".viewer").forEach(attachViewer);


