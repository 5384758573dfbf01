import "./move-picture.css";
import { type PointerEvent, type ReactNode, useEffect, useRef, useState, type WheelEvent } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import { placeBox } from "../../../engine/fighting/boxes.ts";
import { boxesAt, type FighterDefinition, type Move } from "../../../engine/fighting/definition.ts";
import { inspectMove, type MoveItem } from "../../state/move-editor.ts";
import { dragEdit } from "../../ui/fields/drag-edit.ts";
import { GRIPS, moveEdges, snap } from "./box-drags.ts";
import { newBox } from "./commands.ts";
import { Handles, styleOf } from "./Handles.tsx";
import { addItem, changeItem } from "./item-edits.ts";
import { MoveStage, type Sight } from "./move-stage.ts";
import type { Figure, Moment } from "./rehearsal.ts";
import { BOX_TITLES } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

/** What fits in the picture before zooming, and its middle, in heights of the fighter. */
const FIT = { width: 2.2, height: 1.45, x: 0.42, y: 0.6 };
const ZOOM_LIMITS = [0.2, 8] as const;
const ZOOM_PER_PIXEL = 0.0015;
/** In millimetres. */
const GRID_CELL = 500;

/** A page may have only a few WebGL contexts, so this one outlives the panel. */
let stage: MoveStage | undefined;

interface Props {
  definition: FighterDefinition;
  move: Move;
  moment: Moment;
  selected?: MoveItem;
  children: ReactNode;
}

/** The boxes that cannot be edited here: the body's, the dummy's, and those of projectiles. */
function OtherBoxes({ move, moment, sight }: Pick<Props, "move" | "moment"> & { sight: Sight }): ReactNode {
  const { fighter, dummy, projectiles } = moment;
  const boxes = [fighter, dummy ?? [], projectiles].flat().flatMap((figure: Figure) => {
    const place = { x: figure.x - fighter.x, y: figure.y - fighter.y, z: 0, facing: figure.facing };
    return boxesAt(figure.move, figure.frame)
      .filter((box) => !move.boxes.includes(box) || figure !== fighter)
      .map((box) => ({ type: box.type, style: styleOf(placeBox(box, place), sight) }));
  });
  return [...boxes.entries()].map(([at, { type, style }]) => (
    <div key={at} className="move-box other" data-track={type} style={style} />
  ));
}

/** The fighter's real pose under its boxes. The picture goes with the fighter, and the floor shows its travel. */
export function MovePicture({ definition, move, moment, selected, children }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([1, 1]);
  const { zoom, pan, pen } = useMoveView();
  const { fighter } = moment;
  const scale = (zoom * Math.min(width / FIT.width, height / FIT.height)) / definition.height;
  const [middleX, middleY] = move.kind === "projectile" ? [0, 0] : [FIT.x, FIT.y];
  const left = middleX * definition.height + pan[0] - width / scale / 2;
  const top = middleY * definition.height + pan[1] + height / scale / 2;
  const sight = { left, top, scale, width, height };

  useEffect(() => {
    const box = element.current as HTMLDivElement;
    stage ??= new MoveStage();
    box.prepend(stage.canvas);
    const observer = new ResizeObserver(() => box.clientHeight > 0 && setSize([box.clientWidth, box.clientHeight]));
    observer.observe(box);
    return () => {
      observer.disconnect();
      stage?.canvas.remove();
      stage?.clear();
    };
  }, []);
  useEffect(() => stage?.show(definition, moment, sight));

  const pointAt = ({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): [number, number] => {
    const bounds = (element.current as HTMLDivElement).getBoundingClientRect();
    return [left + (clientX - bounds.left) / scale, top - (clientY - bounds.top) / scale];
  };
  const draw = (event: PointerEvent): void => {
    const [x, y] = pointAt(event).map((length) => snap(length, event));
    const label = `Draw ${BOX_TITLES[pen]}`;
    let item: MoveItem | undefined;
    useMoveView.setState({ isPlaying: false });
    const stretch = (to: globalThis.PointerEvent): void => {
      const [toX, toY] = pointAt(to).map((length) => snap(length, to));
      const box = moveEdges({ minX: x, maxX: x, minY: y, maxY: y }, GRIPS["top front"], toX - x, toY - y);
      if (item) changeItem(label, item, (stored) => ({ ...stored, ...box }));
      else item = addItem(label, "boxes", { ...newBox(move, pen), ...box });
    };
    dragEdit(event, stretch, () => inspectMove({ item: undefined }));
  };
  const slide = (event: PointerEvent): void =>
    dragEdit(event, ({ clientX, clientY }) =>
      useMoveView.setState({
        pan: [pan[0] - (clientX - event.clientX) / scale, pan[1] + (clientY - event.clientY) / scale],
      }),
    );
  const zoomAtPointer = (event: WheelEvent): void => {
    const wanted = clamp(zoom * Math.exp(-event.deltaY * ZOOM_PER_PIXEL), ...ZOOM_LIMITS);
    const [[x, y], share] = [pointAt(event), 1 - zoom / wanted];
    useMoveView.setState({
      zoom: wanted,
      pan: [pan[0] + (x - left - width / scale / 2) * share, pan[1] + (y - top + height / scale / 2) * share],
    });
  };

  const [startX, floorY] = [(-fighter.x - left) * scale, (top + fighter.y) * scale];
  const cell = GRID_CELL * scale;
  return (
    <div
      ref={element}
      role="application"
      aria-label="Move picture"
      className="move-picture"
      onPointerDown={(event) => (event.button === 0 ? draw : slide)(event)}
      onContextMenu={(event) => event.preventDefault()}
      onWheel={zoomAtPointer}
    >
      <div
        className="move-grid"
        style={{ backgroundSize: `${cell}px ${cell}px`, backgroundPosition: `${startX}px ${floorY}px` }}
      />
      {move.kind !== "projectile" && <div className="move-floor" style={{ top: floorY }} />}
      <div className="move-origin" style={{ left: -left * scale, top: top * scale }} />
      <OtherBoxes {...{ move, moment, sight }} />
      {fighter.move === move && <Handles {...{ move, selected, sight }} frame={fighter.frame} />}
      {children}
    </div>
  );
}
