import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { makeProject } from "../../test-support/projects.mjs";
import { Project } from "../project/project.ts";
import { copyAssets, moveAssets, trashAssets } from "./operations.ts";

test.each([
  ["a.txt", "b.txt", "name is taken"],
  ["a.txt", "lost.txt", "belongs to a missing file"],
  ["a.txt", "what?.txt", "works everywhere"],
  ["a.txt", ".hidden", "passes over"],
  ["a.txt", "../a.txt", "outside the project"],
  ["../diorama.json", "c.json", "outside the project"],
  ["scenes", "scenes/inner", "inside itself"],
  ["none.txt", "c.txt", "does not exist"],
])("%s to %s is refused, and nothing else in the batch is done", async (from, to, cause) => {
  const project = await Project.open(
    makeProject({ "a.txt": "a", "b.txt": "b", "fine.txt": "", "lost.txt.meta": "{}" }),
  );
  const before = readdirSync(project.assetsFolder);
  const batch = [
    { from: "fine.txt", to: "moved.txt" },
    { from, to },
  ];
  for (const operation of [moveAssets, copyAssets]) await expect(operation(project, batch)).rejects.toThrow(cause);
  expect(readdirSync(project.assetsFolder)).toEqual(before);
});

test("the trash gets a file with its .meta, and never the whole of assets/", async () => {
  const project = await Project.open(makeProject());
  const trashed = [];
  const trash = async (file) => void trashed.push(file.slice(project.assetsFolder.length + 1).replaceAll("\\", "/"));
  await expect(trashAssets(project, [""], trash)).rejects.toThrow("outside the project");
  await trashAssets(project, ["scenes/main.scene"], trash);
  expect(trashed).toEqual(["scenes/main.scene", "scenes/main.scene.meta"]);
});
