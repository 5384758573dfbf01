import { mainScene, makeProject } from "../test-support/projects.mjs";
import { cube, entitiesIn, pick } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";
import { Play } from "./support/play.ts";

test("a coin, a score and a player are made with rules alone, and the coin is collected", async ({ editor, page }) => {
  const project = makeProject(
    mainScene({
      camera: { name: "Camera", components: { transform: { position: [0, 0, 8] }, camera: {} } },
      player: cube("Player", [-2, 0, 0], { tags: ["player"] }),
      coin: { name: "Coin", components: { mesh: { mesh: { asset: "builtin/sphere" } }, material: {} } },
      score: { name: "Score", components: { ui: {}, text: { text: "Coins: 0" } } },
    }),
  );
  const add = async (button, search) => {
    await editor.button(button).click();
    await pick(editor, search);
  };
  const type = async (label, text) => {
    await editor.field(label).last().fill(text);
    await page.keyboard.press("Enter");
  };
  await editor.open(project);

  await test.step("the player walks while a key is down", async () => {
    await editor.entity("Player").click();
    await add("Add Component", "Collider");
    await add("Add Component", "Rules");
    await add("Add to When", "Input");
    await type("Action", "KeyD");
    await editor.field("Is").selectOption("down");
    await add("Add to Do", "Set");
    await add("Choose Field", "transform.position.x");
    await editor.setField("To", 0.25);
    await editor.field("Relative").click();
  });

  await test.step("the coin scores, shows the score and goes", async () => {
    await editor.entity("Coin").click();
    await add("Add Component", "Collider");
    await editor.field("Trigger").click();
    await add("Add Component", "Rules");
    await add("Add to When", "Enter");
    await type("Tag", "player");
    await add("Add to Do", "Change");
    await type("Variable", "score");
    await add("Add to Do", "Set");
    await add("Target", "Score");
    await add("Choose Field", "text.text");
    await type("To", "Coins: {score}");
    await add("Add to Do", "Destroy");
    await editor.save();
    expect(entitiesIn(project).coin.components.rules.on).toEqual([
      {
        type: "enter",
        tag: "player",
        do: [
          { type: "change", variable: "score" },
          { type: "set", target: { entity: "score" }, field: "text.text", to: "Coins: {score}" },
          { type: "destroy" },
        ],
      },
    ]);
  });

  await test.step("in Play, walking into the coin collects it", async () => {
    const play = new Play(editor);
    await play.start();
    const state = () =>
      play.game((game) => [
        game.world.entities.has("coin"),
        game.findStore("text").rows.get(game.world.byId("score")).text,
      ]);
    expect(await state()).toEqual([true, "Coins: 0"]);
    await editor.gameFrame.click();
    await page.keyboard.down("d");
    await expect.poll(state).toEqual([false, "Coins: 1"]);
  });
});
