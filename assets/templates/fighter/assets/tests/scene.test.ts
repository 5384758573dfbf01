import { mainCamera } from "diorama";
import { assert, play, test } from "diorama/testing";

test("the scene runs for a second with no error, and has a camera", async () => {
  const run = await play();
  await run.step(60);
  assert(mainCamera(run.game));
});
