// One battle from above, with its playhead and what the squads are doing.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { RadioRow } from "../controls.tsx";
import { act } from "../core.ts";
import { Icon } from "../icons.tsx";
import { open, playground } from "../playground.ts";
import type { Nodes } from "../view.ts";
import * as battle from "./battle.ts";
import { type Camera, ZOOMS, type Zoom, eased, framing, isSettled, placeAt } from "./camera.ts";
import { fighter } from "./figure.ts";
import { paint, penFor } from "./paint.ts";
import { Picked } from "./picked.tsx";

/** How long a frame may spend fighting ahead. */
const EFFORT_MILLISECONDS = 8;
const SPEEDS = [1, 2, 4, 8];
/** The words are brought up to date once in so many ticks. */
const TELLING = 5;
/** For each warband. */
const MOST_SQUADS = 20;
/** A tap picks a fighter from this many pixels away. */
const FINGER = 30;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** It outlasts the picture, so that the battle is where it was after a look at another page. */
const playhead = { battle: -1, tick: 0 };
/** An order makes a new battle, which is the same up to that moment. It goes on from there, as it was being watched. */
let carried: { tick: number; speed: number; zoom: Zoom; followed: number | undefined } | undefined;

export function Field({ id, battle: number, waits, takesOrders }: Nodes["Field"]) {
  const [isNew, before] = [playhead.battle !== number, carried];
  if (isNew) Object.assign(playhead, { battle: number, tick: before?.tick ?? 0 });
  const scene = useMemo(battle.scene, []);
  const [canvas, camera] = [useRef<HTMLCanvasElement>(null), useRef<Camera | null>(null)];
  const [isPlaying, setPlaying] = useState(isNew && !waits && !stillness.matches);
  const [speed, setSpeed] = useState(before?.speed ?? 2);
  const [zoom, setZoom] = useState<Zoom>(before?.zoom ?? "Fight");
  const [followed, setFollowed] = useState(before?.followed);
  const [isSending, setSending] = useState(false);
  const [told, setTold] = useState(() => ({
    tick: Math.floor(playhead.tick),
    latest: 0,
    isFought: false,
    moment: battle.moment(playhead.tick),
  }));
  const [sought, setSought] = useState(0);
  // A slider jumps to a finger at once. If that finger turns out to be scrolling, the jump is taken back.
  const beforeTouch = useRef({ tick: 0, isPlaying });

  // It runs for as long as anything moves.
  useLayoutEffect(() => {
    let [request, last, shown] = [0, performance.now(), { ...told, tick: -TELLING }];
    const frame = () => {
      const [picture, seconds] = [canvas.current, Math.min((performance.now() - last) / 1000, 0.25)];
      if (!picture) return;
      last = performance.now();
      const [latest, isFought] = [battle.fightAhead(EFFORT_MILLISECONDS), battle.isFought()];
      if (playhead.tick > latest && !isFought) {
        request = requestAnimationFrame(frame);
        return;
      }
      playhead.tick = Math.min(playhead.tick + (isPlaying ? seconds * speed * scene.ticksPerSecond : 0), latest);
      const [tick, hasEnded] = [Math.floor(playhead.tick), isFought && playhead.tick === latest];
      if (tick - shown.tick >= TELLING || latest !== shown.latest || (hasEnded && tick !== shown.tick)) {
        setTold((shown = { tick, latest, isFought, moment: battle.moment(tick) }));
      }
      if (hasEnded) setPlaying(false);
      const poses = battle.poses(playhead.tick);
      const squad = shown.moment.warbands.flatMap(({ squads }) => squads).find(({ id }) => id === followed);
      const subjects = squad && !isSending ? squad.people.flatMap((id) => poses[id] ?? []) : poses;
      const goal = framing(zoom, subjects, scene.arena, [picture.clientWidth, picture.clientHeight]);
      camera.current = camera.current && !stillness.matches ? eased(camera.current, goal, seconds) : goal;
      paint(picture, camera.current, {
        scene,
        moment: shown.moment,
        poses,
        missiles: battle.missiles(playhead.tick),
        followed: squad,
      });
      if (isPlaying || !isFought || !isSettled(camera.current, goal)) request = requestAnimationFrame(frame);
    };
    request = requestAnimationFrame(frame);
    return () => {
      cancelAnimationFrame(request);
    };
  }, [isPlaying, speed, zoom, followed, isSending, sought, innerWidth, innerHeight]);

  const seek = (tick: number) => {
    playhead.tick = tick;
    setTold({ ...told, tick });
    setSought(sought + 1);
  };
  const toggle = () => {
    if (!isPlaying && told.isFought && playhead.tick >= told.latest) seek(0);
    setPlaying(!isPlaying);
  };
  const { clock, standing, score, warbands, story } = told.moment;
  const squads = warbands.flatMap(({ side, squads }) => squads.map((squad) => ({ side, squad })));
  const picked = squads.find(({ squad }) => squad.id === followed);
  const give = (...order: number[]) => {
    carried = { tick: playhead.tick, speed, zoom, followed };
    act(id, [followed, Math.ceil(playhead.tick / scene.ticksPerSecond), ...order].join(" "));
    carried = undefined;
  };
  const tap = ({ offsetX, offsetY }: MouseEvent) => {
    if (!canvas.current || !camera.current) return;
    const [x, y] = placeAt(
      camera.current,
      [offsetX, offsetY],
      [canvas.current.clientWidth, canvas.current.clientHeight],
    );
    setSending(false);
    if (isSending) {
      const within = (at: number, side: number) => Math.max(0, Math.min(Math.round(at), Math.floor(side)));
      give(within(x, scene.arena[0]), within(y, scene.arena[1]));
      return;
    }
    const gaps = battle
      .poses(playhead.tick)
      .map((pose) => (pose.health > 0 ? Math.hypot(pose.x - x, pose.y - y) : Infinity));
    const gap = Math.min(...gaps);
    const tapped = gap * camera.current.scale < FINGER ? gaps.indexOf(gap) : -1;
    setFollowed(squads.find(({ squad }) => squad.people.includes(tapped))?.squad.id);
  };
  return (
    <>
      <section class="card field night" aria-label="The battle">
        <div class="stage">
          <canvas
            ref={canvas}
            role="img"
            onClick={tap}
            aria-label={`The field at ${clock}: ${standing[0]} of Gold and ${standing[1]} of Blue are standing.${score ? ` The score is Gold ${score[0]}, Blue ${score[1]}.` : ""}`}
          />
          <p class="score" aria-hidden="true">
            {score && "Score "}
            <b class="inked yellow">{(score ?? standing)[0]}</b> {clock}{" "}
            <b class="inked blue">{(score ?? standing)[1]}</b>
          </p>
          {!isPlaying && told.tick === 0 && (
            <button class="main start" onClick={toggle}>
              <Icon name="play" />
              Watch the battle
            </button>
          )}
          <button class="solid" onClick={open}>
            <Icon name="cube" />
            {playground.stage === "loading" ? `${Math.floor(100 * playground.progress)}%` : "3D"}
          </button>
        </div>
        {picked ? (
          <Picked
            squad={picked.squad}
            ink={INKS[picked.side]}
            give={takesOrders && !(told.isFought && told.tick >= told.latest) ? give : undefined}
            isSending={isSending}
            send={() => {
              setSending(!isSending);
              setPlaying(false);
            }}
          />
        ) : (
          <p class="hint">Tap a fighter to see what their squad is doing, and to give it an order.</p>
        )}
        <div class="transport" aria-busy={!told.isFought}>
          <button class="main" aria-label={isPlaying ? "Pause" : "Play"} onClick={toggle}>
            <Icon name={isPlaying ? "pause" : "play"} />
          </button>
          <input
            type="range"
            aria-label="Time"
            aria-valuetext={clock}
            max={told.latest}
            step={TELLING}
            value={told.tick}
            onPointerDown={() => (beforeTouch.current = { tick: playhead.tick, isPlaying })}
            onPointerCancel={() => {
              seek(beforeTouch.current.tick);
              setPlaying(beforeTouch.current.isPlaying);
            }}
            onInput={({ currentTarget }) => {
              setPlaying(false);
              seek(currentTarget.valueAsNumber + TELLING > told.latest ? told.latest : currentTarget.valueAsNumber);
            }}
          />
          <button
            aria-label={`Speed: ${speed}×`}
            onClick={() => {
              setSpeed(SPEEDS.find((faster) => faster > speed) ?? 1);
            }}
          >
            {speed}×
          </button>
        </div>
        <RadioRow
          id="zoom"
          label="What is in sight"
          options={[...ZOOMS]}
          chosen={ZOOMS.indexOf(zoom)}
          choose={(place) => {
            setZoom(ZOOMS[place] ?? zoom);
          }}
        />
        <ul class="kits">
          {scene.kits.map((outfit) => (
            <Kit outfit={outfit} />
          ))}
        </ul>
      </section>
      <section class="card">
        <h2>What the squads are doing</h2>
        <div class="squads">
          {warbands.map((warband) => (
            <>
              <Commander warband={warband} />
              {warband.squads.slice(0, MOST_SQUADS).map((squad) => (
                <Squad
                  key={squad.id}
                  side={warband.side}
                  squad={squad}
                  isFollowed={squad.id === followed}
                  follow={() => {
                    setFollowed(squad.id === followed ? undefined : squad.id);
                    canvas.current?.scrollIntoView({ block: "nearest" });
                  }}
                />
              ))}
              {warband.squads.length > MOST_SQUADS && (
                <p class="hint">The playground lists the other {warband.squads.length - MOST_SQUADS}.</p>
              )}
            </>
          ))}
        </div>
      </section>
      <section class="card">
        <h2>The story so far</h2>
        {story.length === 0 && <p class="hint">Nothing has happened yet.</p>}
        {story.map(([clock, side, words]) => (
          <p class="told">
            <time class={side ? `inked ${INKS[side]}` : "hint"}>{clock}</time> {words}
          </p>
        ))}
      </section>
    </>
  );
}

const INKS = { gold: "yellow", blue: "blue" };

function Commander({ warband: { title, side, what, why, scores } }: { warband: battle.Warband }) {
  return (
    <div class={`commander ${INKS[side]}`}>
      <h3 class="inked">{title}</h3>
      <b>Commander: {what}</b>
      <span class="hint">{why}</span>
      {scores.length > 1 && <span class="hint">{scores.map(([move, score]) => `${move} ${score}`).join(" · ")}</span>}
    </div>
  );
}

interface SquadProps {
  side: battle.Warband["side"];
  squad: battle.Squad;
  isFollowed: boolean;
  follow: () => void;
}

function Squad({ side, squad, isFollowed, follow }: SquadProps) {
  return (
    <button class={INKS[side]} aria-pressed={isFollowed} onClick={follow}>
      <span>
        <span class="spoken">{side} </span>
        <b class="inked">{squad.name}</b> {squad.standing} of {squad.size}
      </span>
      <b>{squad.doing}</b>
      <span class="hint">{squad.why}</span>
    </button>
  );
}

/** The key to the picture. */
function Kit({ outfit }: { outfit: battle.Outfit }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current && penFor(canvas.current);
    if (!pen) return;
    const scale = Math.min(17, 44 / outfit.length);
    pen.transform(scale, 0, 0, -scale, 12, 12);
    fighter(pen, outfit, "gold", 1);
  }, [outfit]);
  return (
    <li>
      <canvas ref={canvas} aria-hidden="true" />
      {outfit.title}
    </li>
  );
}
