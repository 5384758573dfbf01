import { type Canvas, field, Script, scriptOf } from "diorama";
import { type Bout, type Combatant, Fight } from "diorama/fighting";
import Director from "./director.ts";
import Impact from "./impact.ts";
import { GOLD, INK, lettering, RED, slab } from "./style.ts";

/** From the middle of the screen to each end of a health bar, in pixels. */
const [INNER, OUTER] = [62, 520];
const OUTCOMES = { knockOut: "K.O.", doubleKnockOut: "DOUBLE K.O.", timeOut: "TIME" };

/** Health, meter, rounds, the timer and the announcer's words. */
export default class Hud extends Script({ font: field.asset("font") }) {
  /** For each fighter, the health that the red part of the bar still shows, and when a combo last went on. */
  trails = [0, 0];
  comboAt = [-9, -9];

  update(): void {
    for (const [at, { health, isHurt }] of this.game.use(Fight).fighters.entries()) {
      this.trails[at] = Math.max(health, this.trails[at] - (isHurt ? 0 : 8));
      if (isHurt) this.comboAt[at] = this.game.time;
    }
  }

  draw(canvas: Canvas): void {
    const { bout, fighters, isTraining } = this.game.use(Fight);
    if (!bout || bout.phase === "select" || scriptOf(this.entity, Director)?.isPlaying === false) return;
    const isEndless = isTraining || bout.settings.roundSeconds === 0;
    for (const [at, fighter] of fighters.slice(0, 2).entries()) {
      const side = at === 0 ? -1 : 1;
      this.drawHealth(canvas, fighter, side, this.trails[at], isTraining ? 0 : bout.settings.roundsToWin);
      this.drawMeter(canvas, fighter, side);
      this.drawCallouts(canvas, fighter, side, this.game.time - this.comboAt[at]);
    }
    canvas.setAnchor("top-center");
    canvas.polygon(
      [
        [-58, 22],
        [58, 22],
        [40, 96],
        [-40, 96],
      ],
      `${INK}e6`,
    );
    const color = !isEndless && bout.seconds <= 10 ? RED : "#ffffff";
    canvas.text(isEndless ? "--" : bout.seconds, 0, 59, lettering(this.font, 52, color));
    this.drawBanner(canvas, bout, isEndless);
  }

  private drawHealth(canvas: Canvas, fighter: Combatant, side: number, trail: number, rounds: number): void {
    const { name, color, portrait, health: full } = fighter.definition;
    const reach = (health: number): number => side * (INNER + ((OUTER - INNER) * Math.min(health, full)) / full);
    canvas.setAnchor("top-center");
    slab(canvas, side * (INNER - 5), side * (OUTER + 30), 30, 38, side * 9, `${INK}e6`);
    slab(canvas, side * INNER, reach(trail), 34, 30, side * 7, RED);
    slab(canvas, side * INNER, reach(fighter.health), 34, 30, side * 7, fighter.health * 4 > full ? GOLD : "#ff8a3d");
    slab(canvas, side * (INNER + 5), reach(fighter.health) + side * 5, 34, 8, side * 2, "#ffffff55");
    const middle = side * (OUTER + 56);
    canvas.rect(middle - 44, 18, 88, 88, { color: INK, radius: 8 });
    if (portrait) canvas.image(portrait, middle + side * 40, 22, -side * 80, 80);
    canvas.rect(middle - 44, 18, 88, 88, { color, radius: 8, stroke: 4 });
    canvas.text(
      name.toUpperCase(),
      side * OUTER,
      90,
      lettering(this.font, 26, color, side < 0 ? "center-left" : "center-right"),
    );
    for (let round = 0; round < rounds; round++) {
      const x = side * (INNER + 14 + round * 26);
      canvas.circle(x, 86, 10, INK);
      canvas.circle(x, 86, 7, round < fighter.wins ? GOLD : "#ffffff33");
    }
  }

  private drawMeter(canvas: Canvas, { meter, definition }: Combatant, side: number): void {
    canvas.setAnchor("bottom-center");
    // Each half pays for one super.
    for (const half of [0, 1]) {
      const share = Math.min(1, Math.max(0, (meter / definition.maxMeter) * 2 - half));
      const from = side * (590 - half * 140);
      slab(canvas, from + side * 4, from - side * 132, -48, 22, side * 7, `${INK}e6`);
      slab(
        canvas,
        from,
        from - side * 128 * share,
        -44,
        14,
        side * 5,
        share < 1 ? `${definition.color}88` : definition.color,
      );
    }
  }

  private drawCallouts(canvas: Canvas, fighter: Combatant, side: number, sinceCombo: number): void {
    canvas.setAnchor("top-center");
    // A combo shows on the side of whoever lands it.
    if (fighter.comboHits > 1 && sinceCombo < 0.8) {
      canvas.text(`${fighter.comboHits} HITS`, -side * 400, 190, lettering(this.font, 54, GOLD));
      canvas.text(`${fighter.comboDamage} damage`, -side * 400, 234, lettering(this.font, 22));
    }
    const impact = scriptOf(fighter.entity, Impact);
    if (impact?.callout && this.game.time - impact.calledAt < 0.8) {
      canvas.text(impact.callout, side * 400, 140, lettering(this.font, 28, RED));
    }
  }

  private drawBanner(
    canvas: Canvas,
    { phase, frame, round, outcome, winner, settings }: Bout,
    isEndless: boolean,
  ): void {
    const isLast = round === settings.roundsToWin * 2 - 1;
    let [words, age, size] = ["", frame, 130];
    if (phase === "intro") words = isLast ? "FINAL ROUND" : `ROUND ${round}`;
    else if (phase === "fight" && frame < 40 && !isEndless) words = "FIGHT!";
    else if (phase === "roundOver" && outcome && frame < 90) words = OUTCOMES[outcome];
    else if (phase === "roundOver")
      [words, age, size] = [winner ? `${winner.definition.name.toUpperCase()} WINS` : "DRAW", frame - 90, 84];
    if (!words || this.game.paused) return;
    const landing = Math.max(0, 1 - age / 8);
    canvas.setAnchor("center");
    canvas.save();
    canvas.opacity = 1 - landing;
    canvas.translate(0, -130);
    canvas.scale(1 + landing * landing * 1.5);
    canvas.text(words, 0, 0, lettering(this.font, size, phase === "intro" ? "#ffffff" : GOLD));
    canvas.restore();
  }
}
