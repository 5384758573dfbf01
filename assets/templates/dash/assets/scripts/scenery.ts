import { field, findScripts, GlobalUniforms, Script, Sprite, Tilemap, tween } from "diorama";
import { pulseAt } from "./beat.ts";
import Mood from "./mood.ts";

/** Keeps the background shader on the beat, and colours the level by its moods. */
export default class Scenery extends Script({
  runner: field.entity(),
  blocks: field.entity(),
  floor: field.entity(),
}) {
  /** The game's time when the music began. */
  musicStart = 0;
  moods: Mood[] = [];
  mood: Mood | undefined;

  start(): void {
    this.moods = findScripts(this, Mood).sort((a, b) => a.transform.worldPosition.x - b.transform.worldPosition.x);
    const [first] = this.moods;
    if (first) Object.assign(this.game.use(GlobalUniforms), { sky: first.sky, haze: first.haze, neon: first.neon });
  }

  update(): void {
    const uniforms = this.game.use(GlobalUniforms) as { pulse: number; sky: string; haze: string; neon: string };
    uniforms.pulse = pulseAt(this.game.time - this.musicStart);
    const x = this.runner?.transform.position.x ?? 0;
    const mood = this.moods.findLast(({ transform }) => transform.worldPosition.x <= x) ?? this.moods[0];
    if (mood === this.mood) return;
    this.mood = mood;
    const { sky, haze, neon } = mood;
    tween(this, uniforms, { sky, haze, neon }, 0.5);
    for (const look of [this.blocks?.find(Tilemap), this.floor?.find(Sprite)]) {
      if (look) tween(this, look, { tint: neon }, 0.5);
    }
  }
}
