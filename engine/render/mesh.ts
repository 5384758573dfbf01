import { defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";
import { Drawers } from "./drawers.ts";
import { MeshDrawer } from "./mesh-drawer.ts";

export const Material = defineComponent(
  "material",
  {
    material: field.asset("material", { help: "Plain Blinn-Phong, if empty." }),
    slots: field.list(field.asset("material"), { label: "More slots", help: "For the second submesh onwards." }),
    uniforms: field.data<Plain>({ default: {}, help: "Values that replace the material's, for this entity alone." }),
  },
  { sharesRows: true, help: "How the entity's mesh looks." },
);

export const Mesh = defineComponent(
  "mesh",
  {
    mesh: field.asset("mesh", { default: { asset: "builtin/cube" } }),
    castShadows: field.boolean({ default: true }),
  },
  {
    help: "Draws a shape. Entities that look alike are drawn together.",
    requires: [Material],
    sharesRows: true,
    feature(game): void {
      game.use(Drawers).push((renderer) => new MeshDrawer(renderer, game.store(Mesh), game.store(Material)));
    },
  },
);
