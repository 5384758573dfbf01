// The Swarm and City scenes as plain data, from which Diorama and each peer build their own.

export const COLORS = ["#e5534b", "#e08b3a", "#d9c24a", "#6fbf5a", "#4ab8b0", "#4a8fe0", "#9a6fe0", "#e06fb5"];
export const MESH_SIZES = [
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

/** A moving box bobs by `sin(2 × time + phase)` metres and turns at 40°/s about x and 90°/s about y. */
export const SCENES = {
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
};
