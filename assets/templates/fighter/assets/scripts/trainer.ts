import { type Canvas, type Entity, field, Script, UiText } from "diorama";
import { drawBoxes, Fight, type HistoryRow, Training } from "diorama/fighting";
import { GOLD, INK, lettering, RED } from "./style.ts";

const GUARDS = { never: "never", always: "always", afterHit: "after a hit", random: "at random" };

function following<Option>(options: readonly Option[], current: Option): Option {
  return options[(options.indexOf(current) + 1) % options.length];
}

/** Training's options, save states, boxes, input history and frame advantage. */
export default class Trainer extends Script({
  font: field.asset("font"),
  dummyButton: field.entity(),
  guardButton: field.entity(),
  boxesButton: field.entity(),
}) {
  start(): void {
    this.whilePaused = true;
  }

  update(): void {
    const { training, practice, bout } = this.game.use(Fight);
    if (!training) return;
    if (this.game.paused) {
      this.label(this.dummyButton, `Dummy: ${training.dummy}`);
      this.label(this.guardButton, `Guard: ${GUARDS[training.guard]}`);
      this.label(this.boxesButton, `Boxes: ${training.showBoxes ? "on" : "off"}`);
    } else if (bout?.isLive) {
      if (this.input.pressed("save state")) practice?.save();
      if (this.input.pressed("load state")) practice?.load();
    }
  }

  onPress(button: Entity): void {
    const { training } = this.game.use(Fight);
    if (!training) return;
    const { dummy, guard } = Training.fields;
    if (button === this.dummyButton) training.dummy = following(dummy.options, training.dummy);
    if (button === this.guardButton) training.guard = following(guard.options, training.guard);
    if (button === this.boxesButton) training.showBoxes = !training.showBoxes;
  }

  draw(canvas: Canvas): void {
    const { training, practice, bout, fighters } = this.game.use(Fight);
    if (!training || !practice || !bout?.isLive) return;
    if (training.showBoxes) drawBoxes(this.game, canvas);
    canvas.setAnchor("top-left");
    for (const [row, entry] of fighters[0].inputs.history(16).entries()) this.drawInput(canvas, entry, 144 + row * 28);
    canvas.setAnchor("bottom-center");
    canvas.text("1 saves, 2 loads, Escape has options", 0, -36, lettering(this.font, 18));
    const { advantage } = practice;
    if (advantage === null) return;
    canvas.setAnchor("top-center");
    canvas.text(
      `${advantage > 0 ? "+" : ""}${advantage} frames`,
      0,
      126,
      lettering(this.font, 28, advantage < 0 ? RED : "#7dffcf"),
    );
  }

  private label(button: Entity | null, text: string): void {
    if (button) button.get(UiText).text = text;
  }

  private drawInput(canvas: Canvas, { direction, buttons, frames }: HistoryRow, y: number): void {
    canvas.rect(20, y - 13, 134, 26, { color: `${INK}b3`, radius: 4 });
    canvas.text(Math.min(frames, 99), 50, y, lettering(this.font, 15, "#ffffffaa", "center-right"));
    canvas.text(buttons.join(" "), 90, y, lettering(this.font, 17, GOLD, "center-left"));
    const [across, up] = [((direction - 1) % 3) - 1, Math.floor((direction - 1) / 3) - 1];
    canvas.save();
    canvas.translate(70, y);
    canvas.rotate((Math.atan2(-up, across) * 180) / Math.PI);
    if (direction === 5) canvas.circle(0, 0, 3, "#ffffff66");
    else
      canvas.polygon(
        [
          [-8, -2],
          [0, -2],
          [0, -7],
          [9, 0],
          [0, 7],
          [0, 2],
          [-8, 2],
        ],
        "#ffffff",
      );
    canvas.restore();
  }
}
