import { formatColor, parseColor } from "../core/color.ts";
import type { Feature } from "../core/game.ts";
import { lerp } from "../core/scalar.ts";
import { isColor, type Plain } from "../core/values.ts";
import { Vec2, Vector3 } from "../core/vector.ts";
import { EASINGS, type Easing } from "./easing.ts";
import { Job, ticksIn } from "./jobs.ts";
import { callHandler, type Handler, type KeptHandler, keepHandler, type Owner } from "./owner.ts";

/** Where a target's numbers and colours should end up, at any depth. */
export type TweenGoal<Target> = {
  readonly [Key in keyof Target]?: Target[Key] extends number
    ? number
    : Target[Key] extends string
      ? string
      : Target[Key] extends object
        ? TweenGoal<Target[Key]>
        : // Such as a material's uniforms.
          unknown extends Target[Key]
          ? unknown
          : never;
};

export interface TweenOptions {
  ease?: Easing;
  /** Seconds before it begins. */
  delay?: number;
  /** How many more times it plays. `Infinity` is allowed. */
  repeat?: number;
  /** Every second play goes backwards. */
  yoyo?: boolean;
  onDone?: Handler;
}

interface Track {
  holder: Plain;
  key: string;
  from: number | string;
  to: number | string;
}

function tracksOf(holder: Plain, goal: object): Track[] {
  // A transform's vectors have no properties of their own to list.
  const members = Object.entries(goal instanceof Vector3 || goal instanceof Vec2 ? goal.clone() : goal);
  return members.flatMap(([key, to]): Track[] => {
    const from = holder[key];
    if (typeof from === "object" && from && typeof to === "object" && to) return tracksOf(from as Plain, to);
    if ((typeof from === "number" && Number.isFinite(to)) || (isColor(from) && isColor(to))) {
      return [{ holder, key, from, to }];
    }
    throw new Error(`Cannot tween "${key}" from ${from} to ${to}. Both must be numbers, or both colours.`);
  });
}

function mix({ from, to }: Track, amount: number): number | string {
  if (amount === 0 || amount === 1) return amount ? to : from;
  if (typeof from === "number") return lerp(from, to as number, amount);
  const [start, end] = [parseColor(from), parseColor(to as string)];
  const channels = start.map((channel, at) => lerp(channel, end[at], amount));
  return formatColor(channels.slice(0, start[3] < 1 || end[3] < 1 ? 4 : 3));
}

/** Which track moves each property. The latest to begin takes it over, so that two never fight. */
const Movers: Feature<{ byHolder: Map<Plain, Map<string, Track>> }> = (game) => ({
  byHolder: game.state.track("tweens", new Map()),
});

export class Tween extends Job {
  private tick: number;
  private hasBegun = false;

  constructor(
    owner: Owner,
    private readonly tracks: Track[],
    private readonly plan: { ticks: number; delay: number; plays: number; ease: Easing; yoyo: boolean },
    private readonly onDone: KeptHandler | undefined,
  ) {
    super(owner);
    this.tick = -plan.delay;
    if (plan.delay === 0) this.begin();
  }

  override cancel(): void {
    super.cancel();
    const { byHolder } = this.owner.game.use(Movers);
    for (const track of this.tracks) {
      const movers = byHolder.get(track.holder);
      if (movers?.get(track.key) === track) movers.delete(track.key);
      if (movers?.size === 0) byHolder.delete(track.holder);
    }
  }

  step(): void {
    if (++this.tick <= 0) return;
    if (!this.hasBegun) this.begin();
    const { ticks, plays, ease, yoyo } = this.plan;
    const play = Math.ceil(this.tick / ticks);
    const progress = this.tick / ticks - (play - 1);
    const along = yoyo && play % 2 === 0 ? 1 - progress : progress;
    const amount = along === 0 || along === 1 ? along : EASINGS[ease](along);
    const { byHolder } = this.owner.game.use(Movers);
    let isMoving = this.tracks.length === 0;
    for (const track of this.tracks) {
      if (byHolder.get(track.holder)?.get(track.key) !== track) continue;
      track.holder[track.key] = mix(track, amount);
      isMoving = true;
    }
    if (isMoving && this.tick < ticks * plays) return;
    this.cancel();
    if (isMoving && this.onDone) callHandler(this.owner, this.onDone);
  }

  private begin(): void {
    this.hasBegun = true;
    const { byHolder } = this.owner.game.use(Movers);
    for (const track of this.tracks) {
      track.from = track.holder[track.key] as Track["from"];
      byHolder.set(track.holder, (byHolder.get(track.holder) ?? new Map()).set(track.key, track));
    }
  }
}

/** Moves numbers and colours over time, as in `tween(this, this.transform, { position: { y: 3 } }, 0.5)`. */
export function tween<Target extends object>(
  owner: Owner,
  target: Target,
  goal: TweenGoal<NoInfer<Target>>,
  seconds: number,
  { ease = "inOut", delay = 0, repeat = 0, yoyo = false, onDone }: TweenOptions = {},
): Tween {
  if (!Object.hasOwn(EASINGS, ease)) throw new Error(`"${ease}" is no easing. Use ${Object.keys(EASINGS).join(", ")}.`);
  const plan = { ticks: Math.max(1, ticksIn(seconds)), delay: ticksIn(delay), plays: repeat + 1, ease, yoyo };
  return new Tween(owner, tracksOf(target as Plain, goal), plan, onDone && keepHandler(owner, onDone));
}
