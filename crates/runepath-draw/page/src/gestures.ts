// The mouse and fingers on the board: drag, pinch and wheel.

import type { Camera } from "./camera.ts";
import { type Cell, type Point, pair } from "./layout.ts";

/** Takes a drag that starts on `cell` away from the camera, by returning what to do along it. */
export type Grab = (cell: Cell) => ((cell: Cell) => void) | null;

export function pointOf(event: MouseEvent): Point {
  return [event.clientX, event.clientY];
}

export function addGestures(camera: Camera, grab: Grab): void {
  const { stage } = camera;
  const pressed = new Map<number, Point>();
  let drag: ReturnType<Grab> = null;
  const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;

  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    const cell = camera.cellAt(pointOf(event));
    drag = cell && pressed.size === 1 && event.button === 0 ? grab(cell) : null;
  });
  stage.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  stage.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pointOf(event)];
    if (!before) return;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((point) => point !== now);
    if (other) {
      camera.zoomBy(apart(now, other) / apart(before, other), camera.toPicture(other));
    } else if (drag) {
      const cell = camera.cellAt(now);
      if (cell) drag(cell);
    } else {
      const [from, to] = [camera.toPicture(before), camera.toPicture(now)];
      camera.panBy(pair((axis) => from[axis] - to[axis]));
    }
  });
  // Only Tab gives the board the arrow keys: after a click they should still step the route.
  stage.addEventListener("mousedown", (event) => {
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
  });
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    camera.zoomBy(2 ** (-event.deltaY / 300), camera.toPicture(pointOf(event)));
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
