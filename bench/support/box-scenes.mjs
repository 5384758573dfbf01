// The scenes of boxes as plain data, from which Diorama and each peer build their own.

const COLORS = ["#e5534b", "#e08b3a", "#d9c24a", "#6fbf5a", "#4ab8b0", "#4a8fe0", "#9a6fe0", "#e06fb5"];
const MESH_SIZES = [
  [1, 1, 1],
  [0.6, 1.4, 0.6],
  [1.4, 0.6, 0.8],
  [0.8, 0.8, 1.4],
];
export const SUN_ROTATION = [-50, 30, 0];
export const FIELD_OF_VIEW = 50;

const look = (index) => ({ mesh: index % 4, material: Math.floor(index / 4) % 8, phase: index * 0.37 });
const cell = (index, across, spacing) => [
  ((index % across) - across / 2) * spacing,
  0,
  (Math.floor(index / across) - across / 2) * spacing,
];

const colorOf = (index) => `#${(((index * 2654435761) % 0x1000000) | 0x404040).toString(16).padStart(6, "0")}`;

/** 2,000 boxes in view, a tenth of them moving. `more` gives each its own differences. */
const yard = (more = () => {}) => ({
  camera: { position: [0, 85, 85], pitch: -48, far: 300 },
  boxes: Array.from({ length: 2000 }, (_, index) => ({
    ...look(index),
    position: cell(index, 45, 2),
    moves: index % 10 === 0,
    ...more(index),
  })),
});

/** Where the box that is spawned `index`th appears. */
export const spawnPlace = (index) => cell(index % 2025, 45, 2);

const SCENES = {
  swarm: () => ({
    camera: { position: [0, 190, 190], pitch: -48, far: 1000 },
    parents: Array.from({ length: 100 }, (_, index) => cell(index, 10, 20)),
    boxes: Array.from({ length: 10_000 }, (_, index) => ({
      ...look(index),
      parent: Math.floor(index / 100),
      position: cell(index % 100, 10, 2),
      moves: true,
    })),
  }),
  city: () => ({
    camera: { position: [0, 40, 100], pitch: -15, far: 330 },
    parents: [],
    boxes: Array.from({ length: 50_000 }, (_, index) => ({
      ...look(index),
      position: cell(index, 224, 1000 / 224),
      moves: index % 100 === 0,
    })),
  }),
  meshes: () => ({
    ...yard((index) => ({ mesh: index })),
    sizes: Array.from({ length: 2000 }, (_, index) => [0.6 + index / 2000, 1.6 - index / 2000, 1]),
  }),
  materials: () => ({
    ...yard((index) => ({ material: Math.floor(index / 4) })),
    colors: Array.from({ length: 500 }, (_, index) => colorOf(index)),
  }),
  overrides: () => yard((index) => ({ color: colorOf(index) })),
  shadows: () => ({ ...yard(), shadows: true }),
  transparent: () => ({ ...yard(), opacity: 0.6 }),
  spawns: () => ({ ...yard(), boxes: [], spawns: 17 }),
  parent: () => ({
    camera: { position: [0, 190, 190], pitch: -48, far: 1000 },
    parents: [[0, 0, 0]],
    parentsTurn: true,
    boxes: Array.from({ length: 10_000 }, (_, index) => ({ ...look(index), parent: 0, position: cell(index, 100, 2) })),
  }),
  single: () => ({ ...SCENES.tiny(), boxes: [{ ...look(0), position: [0, 0, 0] }] }),
  tiny: () => ({
    camera: { position: [0, 7, 7], pitch: -48, far: 100 },
    boxes: Array.from({ length: 10 }, (_, index) => ({ ...look(index), position: cell(index, 4, 2), moves: true })),
  }),
};

/** How many frames a spawned box lives. It is short, so that as many go as come while frames are timed. */
export const SPAWN_LIFE = 12;

/**
 * A moving box bobs by `sin(2 × time + phase)` metres and turns at 40°/s about x and 90°/s about y. Parents that turn
 * do so at 20°/s about y. `spawns` is how many boxes appear in each frame.
 */
export function sceneOf(name) {
  return { parents: [], sizes: MESH_SIZES, colors: COLORS, opacity: 1, shadows: false, spawns: 0, ...SCENES[name]() };
}
