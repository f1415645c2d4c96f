// What part of the field is in sight.

import type { Point, Pose } from "./battle.ts";

export const ZOOMS = ["Close", "Fight", "Field"] as const;
export type Zoom = (typeof ZOOMS)[number];

export interface Camera {
  x: number;
  y: number;
  /** Pixels to a metre. */
  scale: number;
}

/** In metres: the least that is shown across, and the room left round what is framed. */
const [CLOSE, MARGIN] = [12, 2.5];
/** So many of those at each edge are left out, so that a straggler does not shrink the rest to specks. */
const STRAGGLERS = 0.12;
/** The pixels that the score takes at the top. */
const HEADROOM = 30;

function spread(values: number[], leftOut: number) {
  const sorted = values.sort((a, b) => a - b);
  const skipped = Math.floor(leftOut * sorted.length);
  const [low = 0, high = 0] = [sorted[skipped], sorted[sorted.length - 1 - skipped]];
  return { middle: (low + high) / 2, length: high - low + 2 * MARGIN };
}

export function framing(zoom: Zoom, subjects: Pose[], arena: Point, [width, height]: Point): Camera {
  const camera = fitted(zoom, subjects, arena, [width, height - HEADROOM]);
  return { ...camera, y: camera.y + HEADROOM / 2 / camera.scale };
}

function fitted(zoom: Zoom, subjects: Pose[], arena: Point, [width, height]: Point): Camera {
  const whole = Math.min(width / (arena[0] + 1), height / (arena[1] + 1));
  const standing = subjects.filter(({ health }) => health > 0);
  const shown = standing.length > 0 ? standing : subjects;
  if (zoom === "Field" || shown.length === 0) return { x: arena[0] / 2, y: arena[1] / 2, scale: whole };
  const leftOut = zoom === "Close" ? 0.5 : STRAGGLERS;
  const [across, along] = [
    spread(
      shown.map(({ x }) => x),
      leftOut,
    ),
    spread(
      shown.map(({ y }) => y),
      leftOut,
    ),
  ];
  const closest = Math.min(width, height) / CLOSE;
  const scale = Math.max(whole, Math.min(closest, width / across.length, height / along.length));
  // It stays over the field, as far as that fills the picture.
  const within = (middle: number, side: number, pixels: number) => {
    const half = Math.min(pixels / scale / 2 - 0.5, side / 2);
    return Math.max(half, Math.min(middle, side - half));
  };
  return { x: within(across.middle, arena[0], width), y: within(along.middle, arena[1], height), scale };
}

export function eased(from: Camera, to: Camera, seconds: number): Camera {
  const share = 1 - Math.exp(-4 * seconds);
  const part = (of: keyof Camera) => from[of] + (to[of] - from[of]) * share;
  return { x: part("x"), y: part("y"), scale: part("scale") };
}

export function isSettled(at: Camera, goal: Camera) {
  return Math.hypot(at.x - goal.x, at.y - goal.y) * at.scale < 0.5 && Math.abs(at.scale / goal.scale - 1) < 0.003;
}

/** The place on the field that a pixel of a picture of that size shows. */
export function placeAt({ x, y, scale }: Camera, [left, top]: Point, [width, height]: Point): Point {
  return [x + (left - width / 2) / scale, y - (top - height / 2) / scale];
}
