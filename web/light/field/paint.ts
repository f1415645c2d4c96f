// The field from above, with Gold's edge at the bottom.

import type { Moment, Pose, Scene, Squad } from "./battle.ts";
import type { Camera } from "./camera.ts";
import { BODY, CLOTH, disc, fallen, fighter, stroke } from "./figure.ts";

const [BEYOND, GRASS, STRIPE] = ["#1f3324", "#35563a", "#395c3e"];
/** In the order in which they are laid. */
const TERRAIN = {
  hill: "#5c7a4a",
  mud: "#55432e",
  forest: "#1b3a22",
  water: "#2b5c8a",
  bridge: "#9a7a50",
  fence: "#b08c5c",
  wall: "#d0d0c8",
};
/** The grass is mown in stripes this many metres wide, which give the scale. */
const STRIPES = 5;
/** A body's radius in pixels. It is enlarged towards the first until neighbours would touch, and to the second in any case. */
const [CLEAR_BODY, LEAST_BODY, MOST_ENLARGED] = [5, 2, 1.35];
/** Names are written only at this many pixels to a metre. */
const NAMED_FROM = 24;

export interface Picture {
  scene: Scene;
  moment: Moment;
  poses: Pose[];
  missiles: Pose[];
  followed: Squad | undefined;
}

type Pen = CanvasRenderingContext2D;

/** Sizes the canvas to the screen's own pixels, and gives a pen that draws in the page's. */
export function penFor(canvas: HTMLCanvasElement) {
  const [width, height] = [
    Math.round(canvas.clientWidth * devicePixelRatio),
    Math.round(canvas.clientHeight * devicePixelRatio),
  ];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  if (pen) pen.lineCap = "round";
  return pen;
}

function ground(pen: Pen, { arena, terrain }: Scene) {
  pen.fillStyle = GRASS;
  pen.fillRect(0, 0, ...arena);
  pen.fillStyle = STRIPE;
  for (let y = 0; y < arena[1]; y += 2 * STRIPES) pen.fillRect(0, y, arena[0], Math.min(STRIPES, arena[1] - y));
  for (const [laid, colour] of Object.entries(TERRAIN)) {
    pen.fillStyle = colour;
    for (const [, isALine, from, to] of terrain.filter(([kind]) => kind === laid)) {
      if (isALine) stroke(pen, colour, laid === "wall" ? 0.5 : 0.2, [...from, ...to]);
      else pen.fillRect(...from, to[0] - from[0], to[1] - from[1]);
    }
  }
}

function prizes(pen: Pen, { prizes, spawns }: Moment, { arena }: Scene) {
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, ...arena);
  pen.clip();
  for (const [[x, y], radius, side] of spawns) disc(pen, `${CLOTH[side]}18`, x, y, radius);
  pen.restore();
  for (const [[x, y], ring, holder] of prizes) {
    const colour = holder ? CLOTH[holder] : "#ffffff";
    disc(pen, `${colour}${holder && ring ? "70" : "38"}`, x, y, ring?.[0] ?? 1.2);
    if (ring) continue;
    stroke(pen, "#ffffff", 0.12, [x, y, x, y + 2]);
    pen.fillStyle = colour;
    pen.fillRect(x, y + 1.2, 1.2, 0.8);
  }
}

export function paint(
  canvas: HTMLCanvasElement,
  camera: Camera,
  { scene, moment, poses, missiles, followed }: Picture,
) {
  const [pen, width, height] = [penFor(canvas), canvas.clientWidth, canvas.clientHeight];
  if (!pen) return;
  pen.fillStyle = BEYOND;
  pen.fillRect(0, 0, width, height);
  pen.save();
  pen.transform(
    camera.scale,
    0,
    0,
    -camera.scale,
    width / 2 - camera.x * camera.scale,
    height / 2 + camera.y * camera.scale,
  );
  ground(pen, scene);
  prizes(pen, moment, scene);
  const body = BODY * camera.scale;
  const size = Math.max(1, Math.min(CLEAR_BODY / body, MOST_ENLARGED), LEAST_BODY / body);
  const at = ({ x, y, facing }: Pose, hand: number, draw: () => void) => {
    pen.save();
    pen.translate(x, y);
    pen.rotate(facing);
    pen.scale(size, size * hand);
    draw();
    pen.restore();
  };
  for (const { x, y, health } of followed?.people.flatMap((id) => poses[id] ?? []) ?? []) {
    if (health > 0) disc(pen, "#ffffff55", x, y, 0.6 * size);
  }
  for (const areUp of [false, true]) {
    scene.fighters.forEach(([side, kit, hand], id) => {
      const [pose, outfit] = [poses[id], scene.kits[kit]];
      if (!pose || !outfit || pose.health > 0 !== areUp) return;
      at(pose, hand, () => {
        if (areUp) fighter(pen, outfit, side, pose.health);
        else fallen(pen, side);
      });
    });
  }
  for (const missile of missiles) {
    at(missile, 1, () => {
      stroke(pen, "#ffffff", 0.07, [-0.7, 0, 0, 0]);
    });
  }
  pen.restore();
  const onScreen = (x: number, y: number): [number, number] => [
    width / 2 + (x - camera.x) * camera.scale,
    height / 2 + (camera.y - y) * camera.scale + 12,
  ];
  Object.assign(pen, {
    font: "600 11px system-ui, sans-serif",
    textAlign: "center",
    strokeStyle: "#10160f",
    lineWidth: 3,
    lineJoin: "round",
  });
  for (const [[x, y], ring, holder] of moment.prizes) {
    if (ring) write(pen, ring[1], holder ? CLOTH[holder] : "#fff", onScreen(x, y - ring[0]));
  }
  if (camera.scale >= NAMED_FROM) names(pen, scene, poses, ({ x, y }) => onScreen(x, y - BODY));
}

function write(pen: Pen, words: string, colour: string, [x, y]: [number, number]) {
  pen.fillStyle = colour;
  pen.strokeText(words, x, y);
  pen.fillText(words, x, y);
}

/** A name that would lie over another is left out. */
function names(pen: Pen, { fighters }: Scene, poses: Pose[], under: (pose: Pose) => [number, number]) {
  const written: { x: number; y: number; half: number }[] = [];
  fighters.forEach(([, , , name], id) => {
    const pose = poses[id];
    if (!name || !pose?.health) return;
    const [[x, y], half] = [under(pose), pen.measureText(name).width / 2 + 2];
    if (written.some((other) => Math.abs(other.y - y) < 12 && Math.abs(other.x - x) < other.half + half)) return;
    written.push({ x, y, half });
    write(pen, name, "#fff", [x, y]);
  });
}
