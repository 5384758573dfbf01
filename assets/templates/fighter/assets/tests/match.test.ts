import { UiText } from "diorama";
import { type Bout, Fight } from "diorama/fighting";
import { assert, play, type TestGame, test } from "diorama/testing";

async function choose(run: TestGame, place: number): Promise<void> {
  await run.step(5);
  for (let at = 0; at < place; at++) await run.tap("ArrowRight");
  await run.tap("Enter");
}

test("the computer beats a player who stands still, and a rematch follows", async () => {
  const run = await play();
  await choose(run, 0);
  for (const input of ["right", "L", "right", "L"]) await run.tap(input);
  const { fighters } = run.game.use(Fight);
  const bout = run.game.use(Fight).bout as Bout;
  await run.until(() => bout.phase === "matchOver", 8000);
  assert.deepEqual(
    fighters.map(({ definition, wins }) => [definition.name, wins]),
    [
      ["Volt", 0],
      ["Ember", 2],
    ],
  );
  assert.deepEqual([bout.outcome, run.entity("Result menu").children[0].get(UiText).text], ["knockOut", "EMBER WINS"]);
  await choose(run, 0);
  assert.deepEqual([bout.phase, bout.round, fighters[0].health], ["intro", 1, 1100]);
});

test("two players each choose, and Escape pauses", async () => {
  const run = await play();
  await choose(run, 1);
  await run.tap("L", 1);
  assert.equal(run.game.use(Fight).bout?.phase, "select");
  await run.tap("L", 2);
  await run.until(() => run.game.use(Fight).bout?.isLive);
  await run.tap("Escape");
  assert(run.game.paused);
  await run.tap("Escape");
  await run.hold("left", 10, 2);
  assert.equal(run.game.use(Fight).fighters[1].x, 1200 - 380);
});

test("training shows frame advantage, and returns to a saved state", async () => {
  const run = await play();
  await choose(run, 2);
  for (const input of ["L", "L"]) await run.tap(input);
  const { fighters, practice } = run.game.use(Fight);
  await run.hold("right", 32);
  await run.tap("save state");
  const places = fighters.map(({ x }) => x);
  await run.tap("L");
  await run.step(40);
  assert.equal(practice?.advantage, 4);
  await run.tap("load state");
  assert.deepEqual(
    fighters.map(({ x }) => x),
    places,
  );
});
