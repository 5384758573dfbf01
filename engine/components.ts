// Every component that a scene may name: one line each. Builds import only the ones that their scenes use.

export { Animator } from "./animation/animator.ts";
export { Morph, Skin } from "./animation/skin.ts";
export { SoundSource } from "./audio/sound-source.ts";
export { CameraFollow } from "./camera/follow.ts";
export { WorldText } from "./canvas/world-text.ts";
export { TransformComponent } from "./core/transform-component.ts";
export { FightCamera } from "./fighting/camera.ts";
export { Fighter, Match, Training } from "./fighting/components.ts";
export { Particles } from "./particles/particles.ts";
export { Body, Character, Collider, Joint } from "./physics/components.ts";
export { Camera } from "./render/camera.ts";
export { Environment } from "./render/environment.ts";
export { Light } from "./render/light.ts";
export { Material, Mesh } from "./render/mesh.ts";
export { Post } from "./render/post.ts";
export { RenderTexture } from "./render/render-texture.ts";
export { Skybox } from "./render/skybox.ts";
export { Rules } from "./rules/rules.ts";
export { Sprite } from "./sprite/sprite.ts";
export { Tilemap } from "./tilemap/tilemap.ts";
export {
  UiBar,
  UiButton,
  UiElement,
  UiImage,
  UiLayout,
  UiNineSlice,
  UiSlider,
  UiText,
  UiTextBox,
} from "./ui/components.ts";
