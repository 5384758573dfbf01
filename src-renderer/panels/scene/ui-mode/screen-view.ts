import { WebGLRenderTarget } from "three";
import type { Entity } from "../../../../engine/core/entity.ts";
import { Ui, UiElement } from "../../../../engine/ui/components.ts";
import { useSelection } from "../../../state/selection.ts";
import { ScreenPass } from "../screen-pass.ts";
import type { Sight } from "../sight.ts";
import { screenSize, useShownScreen } from "./mode.ts";

const MARGIN = 24;
/** Leaves room for the toolbar. */
const TOP_MARGIN = 56;

/** Draws the game's screen, UI included, in the middle of the Scene view. */
export class ScreenView {
  readonly #picture = new WebGLRenderTarget(1, 1, { samples: 4 });
  readonly #pass = ScreenPass.showing(this.#picture.texture);

  draw({ renderer, view, sets, scene, world }: Sight): void {
    const { gl } = renderer;
    const size = screenSize();
    const [roomX, roomY] = [view.width - 2 * MARGIN, view.height - MARGIN - TOP_MARGIN];
    const zoom = Math.max(0.01, Math.min(roomX / size.width, roomY / size.height));
    const [width, height] = [Math.ceil(size.width * zoom), Math.ceil(size.height * zoom)];
    const left = Math.round((view.width - width) / 2);
    const top = TOP_MARGIN + Math.round((roomY - height) / 2);

    // A menu that starts switched off shows in place of the others while it, or something in it, is selected.
    const revealed = new Set<Entity>();
    for (const id of useSelection.getState().entities) {
      for (let entity = world.byId(id) ?? null; entity; entity = entity.parent) revealed.add(entity);
    }
    const isMenu = (entity: Entity): boolean => entity.find(UiElement)?.menu === true;
    const hidesMenus = [...revealed].some((entity) => !entity.enabled && entity.has(UiElement));
    const isOn = (entity: Entity | null): boolean =>
      !entity || revealed.has(entity) || (entity.enabled && !(hidesMenus && isMenu(entity)) && isOn(entity.parent));
    const ui = scene.game.use(Ui);
    ui.boxes.showOnly((entity) => !sets.hidden[entity.slot] && isOn(entity));

    this.#picture.setSize(Math.round(width * gl.getPixelRatio()), Math.round(height * gl.getPixelRatio()));
    renderer.drawGame({ time: 0, target: this.#picture, screen: size, accepts: (slot) => !sets.hidden[slot] });
    gl.clear();
    gl.setViewport(left, view.height - top - height, width, height);
    this.#pass.draw(gl);
    gl.setViewport(0, 0, view.width, view.height);
    useShownScreen.setState({ screen: { ...size, frame: { left, top, width, height }, boxes: ui.arrange(size) } });
  }

  dispose(): void {
    for (const part of [this.#picture, this.#pass]) part.dispose();
    useShownScreen.setState({ screen: undefined });
  }
}
