import { type Canvas, field, Script } from "diorama";
import { type Combatant, Fight } from "diorama/fighting";
import { GOLD, INK, lettering, RED } from "./style.ts";

const CARD = 120;
const CURSORS = [RED, "#4c7dff"];

/** Draws the character select. The match itself moves the cursors. */
export default class Roster extends Script({ font: field.asset("font") }) {
  draw(canvas: Canvas): void {
    const fight = this.game.use(Fight);
    const { bout, fighters } = fight;
    if (bout?.phase !== "select" || this.game.paused) return;
    const { roster } = bout.settings;
    const middleOf = (place: number): number => (place - (roster.length - 1) / 2) * (CARD + 24);
    canvas.setAnchor("top-center");
    canvas.text("CHOOSE YOUR FIGHTER", 0, 50, lettering(this.font, 48, GOLD));
    for (const [place, file] of roster.entries()) {
      const { portrait } = fight.definitionOf(file);
      canvas.rect(middleOf(place) - CARD / 2, 96, CARD, CARD, { color: INK, radius: 8 });
      if (portrait) canvas.image(portrait, middleOf(place) - CARD / 2 + 4, 100, CARD - 8, CARD - 8);
    }
    for (const [at, fighter] of fighters.slice(0, 2).entries()) {
      const x = middleOf(fight.placeIn(roster, fighter));
      const isReady = bout.ready.includes(fighter);
      const isWaiting = !fight.isHuman(fighter) && bout.ready.length === 0;
      canvas.save();
      canvas.opacity = isReady ? 1 : isWaiting ? 0.5 : 0.8 + 0.2 * Math.sin(canvas.time * 10);
      canvas.rect(x - CARD / 2 - at * 5, 96 - at * 5, CARD + at * 10, CARD + at * 10, {
        color: CURSORS[at],
        radius: 8 + at * 5,
        stroke: 5,
      });
      canvas.rect(x - 58 + at * 60, 226, 56, 26, { color: CURSORS[at], radius: 5 });
      canvas.text(fight.isHuman(fighter) ? `P${at + 1}` : "CPU", x - 30 + at * 60, 239, {
        font: this.font,
        size: 18,
        align: "center",
      });
      canvas.restore();
      this.drawMoves(canvas, fighter, at === 0 ? -610 : 330, isReady);
    }
    canvas.setAnchor("bottom-center");
    canvas.text("Left and right to look, any attack to choose", 0, -36, lettering(this.font, 22));
  }

  private drawMoves(canvas: Canvas, { definition }: Combatant, left: number, isReady: boolean): void {
    const moves = definition.commands.filter(({ kind }) => kind !== "normal" && kind !== "movement");
    canvas.rect(left, 250, 280, 112 + moves.length * 30, { color: `${INK}d9`, radius: 8 });
    canvas.text(
      definition.name.toUpperCase(),
      left + 18,
      286,
      lettering(this.font, 38, definition.color, "center-left"),
    );
    if (isReady) canvas.text("READY", left + 262, 288, lettering(this.font, 18, GOLD, "center-right"));
    for (const [row, { name, input }] of moves.entries()) {
      canvas.text(name, left + 18, 332 + row * 30, lettering(this.font, 18, "#ffffff", "center-left"));
      canvas.text(input, left + 262, 332 + row * 30, lettering(this.font, 18, GOLD, "center-right"));
    }
    const note = lettering(this.font, 14, "#ffffffaa", "center-left");
    canvas.text("2 down, 4 back, 6 forward, [ ] hold", left + 18, 338 + moves.length * 30, note);
  }
}
