import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PerspectiveCamera, Vector3 } from "three";

export const cube = (name, position, more = {}, transform = {}) => ({
  name,
  ...more,
  components: { transform: { position, ...transform }, mesh: {}, material: {}, ...more.components },
});

/** Saves, and reads a scene's entities by name. Each has its `id`, and its transform's fields at the top. */
export async function savedEntities(editor, project, scene = "main") {
  await editor.save();
  const { entities } = JSON.parse(readFileSync(join(project, "assets", "scenes", `${scene}.scene`), "utf8"));
  const atRest = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
  return Object.fromEntries(
    Object.entries(entities).map(([id, record]) => [
      record.name,
      { id, ...record, ...atRest, ...record.components?.transform },
    ]),
  );
}

/** Resolves once what has been asked for is on screen. */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Where points of the world are on the page: as a scene first opens, or in 2D mode straight after. */
export async function startingView(editor) {
  const { x, y, width, height } = await editor.viewport.boundingBox();
  const camera = new PerspectiveCamera(45, width / height);
  camera.position.set(7, 6, 11.5);
  camera.lookAt(0, 1, 0);
  camera.updateMatrixWorld();
  const pixelsPerMetre = height / (14.4 * 2 * Math.tan(Math.PI / 8));
  return {
    pixelsPerMetre,
    at(...point) {
      const seen = new Vector3(...point).project(camera);
      return { x: x + ((seen.x + 1) / 2) * width, y: y + ((1 - seen.y) / 2) * height };
    },
    flatAt: (right, up) => ({
      x: x + width / 2 + right * pixelsPerMetre,
      y: y + height / 2 - (up - 1) * pixelsPerMetre,
    }),
  };
}
