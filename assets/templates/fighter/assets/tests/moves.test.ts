import { addScript, Script } from "diorama";
import { type Attack, type Combatant, fighterOf } from "diorama/fighting";
import { assert, play, test } from "diorama/testing";

/** Lists the combos that its fighter takes, each as the names of its attacks. */
class Witness extends Script() {
  combos: string[] = [];

  onGetHit(_target: Combatant, { move }: Attack): void {
    this.combos.push(fighterOf(this).comboHits > 1 || move === "toss" ? `${this.combos.pop()} ${move}` : move);
  }
}

async function combosIn(replay: string, victim: string): Promise<string[]> {
  const run = await play({ replay });
  const witness = addScript(run.entity(victim), Witness);
  await run.finishReplay();
  return witness.combos;
}

const SHARED = ["jab", "kick", "smash", "lowKick", "sweep", "jumpKick", "grab toss"];

test("Ember lands six normals, a throw, two specials and a cancel combo", async () => {
  const combos = await combosIn("replays/ember.replay", "Player 2");
  assert.deepEqual(combos, [...SHARED, "flame", "uppercut", "jab kick flame"]);
});

test("Volt lands six normals, a throw, two specials and a cancel combo", async () => {
  const combos = await combosIn("replays/volt.replay", "Player 1");
  assert.deepEqual(combos, [...SHARED, "tremor", "rush", "jab kick rush"]);
});

test("Volt's rush goes through a jab", async () => {
  const run = await play({ scene: "scenes/sparring.scene" });
  await run.step();
  const [ember, volt] = ["Player 1", "Player 2"].map((name) => fighterOf(run.entity(name)));
  volt.x = ember.x + 800;
  volt.start("rush");
  await run.tap("L");
  await run.until(() => ember.isHurt, 30);
  assert.equal(volt.health, volt.definition.health - 17);
});

for (const [player, hits] of [
  [1, 3],
  [2, 4],
]) {
  test(`player ${player}'s super costs half the meter and hits ${hits} times`, async () => {
    const run = await play({ scene: "scenes/sparring.scene" });
    await run.step();
    const fighter = fighterOf(run.entity(`Player ${player}`));
    fighter.meter = 600;
    fighter.x = 0;
    await run.hold("down", 2, player);
    run.press("down", player);
    run.press(fighter.facing > 0 ? "right" : "left", player);
    await run.step(2);
    run.release("down", player);
    run.press("M", player);
    await run.step();
    await run.hold("H", 100, player);
    assert.deepEqual([fighter.meter, fighter.opponent?.comboHits], [100, hits]);
  });
}

test("Volt's skeleton follows the frame of his move, and freezes in hitstop", async () => {
  const run = await play({ scene: "scenes/sparring.scene" });
  await run.step();
  const volt = fighterOf(run.entity("Player 2"));
  const pose = (): string =>
    JSON.stringify(run.entities({ under: volt.entity }).map(({ transform }) => transform.quaternion));
  volt.x = -400;
  await run.tap("M", 2);
  await run.until(() => volt.hitstop > 0);
  const struck = pose();
  await run.until(() => volt.hitstop === 0);
  assert.equal(pose(), struck);
  await run.step(8);
  assert.notEqual(pose(), struck);
});
