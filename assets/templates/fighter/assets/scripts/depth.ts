import { field, Script } from "diorama";
import { fighterOf } from "diorama/fighting";

/** Keeps whoever attacks in front, so that a sprite's kick is not lost inside a model. Only the look moves. */
export default class Depth extends Script({
  thickness: field.number({ default: 0.4, min: 0.05, max: 1, step: 0.05, help: "Flattens a model." }),
  behind: field.number({ default: 0.22, min: 0, step: 0.01, unit: "m", help: "How far the other steps back." }),
}) {
  update(): void {
    const [look] = this.entity.children;
    if (!look) return;
    const { current, opponent } = fighterOf(this);
    const { position, scale } = look.transform;
    const givesWay = current.isState && opponent?.current.isState === false;
    position.z += ((givesWay ? -this.behind : 0) - position.z) * 0.4;
    scale.z = this.thickness;
  }
}
