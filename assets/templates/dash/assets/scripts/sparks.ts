import { type Canvas, Character, field, listen, Script, scriptOf, Vec2 } from "diorama";
import { type Burst, Sparked } from "./events.ts";
import Runner from "./runner.ts";

const BURST_SECONDS = 0.7;
const TRAIL_POINTS = 26;
/** Spreads any number of sparks evenly around a circle. */
const GOLDEN_ANGLE = 137.508;

/** Draws the runner's trail, and bursts of sparks. */
export default class Sparks extends Script({ runner: field.entity() }) {
  bursts: (Burst & { at: number })[] = [];
  /** The newest comes first. */
  trail: Vec2[] = [];

  start(): void {
    listen(this, Sparked, this.add);
  }

  add(burst: Burst): void {
    this.bursts.push({ ...burst, at: this.game.time });
  }

  update(): void {
    if (this.bursts[0] && this.game.time - this.bursts[0].at > BURST_SECONDS) this.bursts.shift();
    const runner = scriptOf(this.runner, Runner);
    if (runner?.state !== "running") {
      this.trail.pop();
      return;
    }
    const { x, y } = runner.transform.position;
    if (x < this.trail[0]?.x) this.trail = [];
    this.trail = [new Vec2(x, y), ...this.trail.slice(0, TRAIL_POINTS - 1)];
  }

  draw(canvas: Canvas): void {
    const runner = scriptOf(this.runner, Runner);
    if (runner) this.drawTrail(canvas, runner);
    for (const burst of this.bursts) this.drawBurst(canvas, burst, (canvas.time - burst.at) / BURST_SECONDS);
  }

  private drawTrail(canvas: Canvas, { color, entity, form }: Runner): void {
    const isScraping = form === "cube" && entity.get(Character).grounded;
    for (const [at, { x, y }] of this.trail.entries()) {
      const fresh = 1 - at / this.trail.length;
      const size = fresh * fresh * 1.1 + 0.25;
      canvas.opacity = fresh * 0.3;
      canvas.image("images/glow.png", x - size / 2, y - size / 2, size, size, { color, additive: true });
      // A spark belongs to a place, so that it stays put as the trail moves on.
      const scatter = Math.abs(Math.sin(x * 91.7));
      if (scatter < 0.6) continue;
      const lift = isScraping ? (1 - fresh) * (scatter - 0.6) * 2 - 0.48 : (1 - fresh) * Math.sin(x * 53.1) * 0.7;
      canvas.opacity = fresh;
      canvas.rect(x - 0.5, y + lift, fresh * 0.14, fresh * 0.14, color);
    }
  }

  private drawBurst(canvas: Canvas, { x, y, color, reach }: Burst, age: number): void {
    if (age < 0 || age > 1) return;
    const left = 1 - age;
    const spread = (1 - left * left * left) * reach;
    canvas.save();
    canvas.translate(x, y);
    canvas.opacity = left * left;
    canvas.image("images/glow.png", -reach, -reach, reach * 2, reach * 2, { color, additive: true });
    canvas.circle(0, 0, spread * 0.7, { color, stroke: left * 0.16 + 0.01 });
    canvas.opacity = 1;
    for (let spark = 0; spark < reach * 7; spark++) {
      const size = left * (0.08 + (spark % 3) * reach * 0.025);
      canvas.rotate(GOLDEN_ANGLE);
      canvas.rect(spread * (0.35 + (spark % 7) / 10), 0, size, size, spark % 4 ? color : "#ffffff");
    }
    canvas.restore();
  }
}
