// The battle on show, as the core tells it. `src/web/swordcraft/field.rs` is the other half. Lengths are in metres.

import * as core from "#module";

export type Point = [x: number, y: number];
export type Side = "gold" | "blue";

export interface Outfit {
  title: string;
  weapon: string;
  length: number;
  shield: "full" | "buckler" | null;
  launcher: string | null;
  heals: boolean;
  banner: boolean;
}

export interface Scene {
  arena: Point;
  ticksPerSecond: number;
  terrain: [kind: string, isALine: boolean, from: Point, to: Point][];
  kits: Outfit[];
  fighters: [side: Side, kit: number, hand: number, name: string | null][];
}

export interface Squad {
  id: number;
  name: string;
  /** The indices of its fighters. */
  people: number[];
  size: number;
  standing: number;
  doing: string;
  why: string;
}

/** A warband's commander, and its squads. */
export interface Warband {
  title: string;
  side: Side;
  what: string;
  why: string;
  scores: [move: string, percent: number][];
  squads: Squad[];
}

export interface Moment {
  clock: string;
  standing: [gold: number, blue: number];
  score: [gold: number, blue: number] | null;
  prizes: [at: Point, ring: [radius: number, name: string] | null, holder: Side | null][];
  spawns: [at: Point, radius: number, side: Side][];
  warbands: Warband[];
  story: [clock: string, side: Side | null, words: string][];
}

export interface Pose {
  x: number;
  y: number;
  /** Anticlockwise from the x axis, in radians. */
  facing: number;
  /** The share of their hit points that is left. */
  health: number;
}

function unpacked(numbers: Float32Array, each: number): Pose[] {
  return Array.from({ length: numbers.length / each }, (_, place) => {
    const [x = 0, y = 0, east = 0, north = 0, health = 1] = numbers.subarray(place * each, (place + 1) * each);
    return { x, y, facing: Math.atan2(north, east), health };
  });
}

export const scene = () => JSON.parse(core.scene()) as Scene;
export const moment = (tick: number) => JSON.parse(core.moment(tick)) as Moment;
export const poses = (tick: number) => unpacked(core.poses(tick), 5);
export const missiles = (tick: number) => unpacked(core.missiles(tick), 4);
export const { fightAhead, isFought } = core;
export const orders = (squad: number) => JSON.parse(core.orders(squad)) as string[];
