import { field, type Values } from "../core/field.ts";

export const imageFields = {
  colorSpace: field.enum(["srgb", "linear"], { help: "Linear is for data, such as normal and roughness maps." }),
  filter: field.enum(["linear", "nearest"], { help: "Nearest keeps pixel art crisp." }),
  wrap: field.enum(["repeat", "clamp", "mirror"]),
  mipmaps: field.boolean({ default: true, help: "Smaller copies that stop distant surfaces from shimmering." }),
};

/** The `data` of an image's entry. Its `file` is in a format that browsers decode. */
export interface ImageInfo extends Values<typeof imageFields> {
  width: number;
  height: number;
}
