import { isClipDone, Script } from "diorama";

export default class Dust extends Script() {
  update(): void {
    if (isClipDone(this.entity)) this.entity.destroy();
  }
}
