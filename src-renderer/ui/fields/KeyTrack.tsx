import { Minus, Plus } from "lucide-react";
import type { CSSProperties, PointerEvent, ReactNode } from "react";
import { IconButton } from "../IconButton.tsx";
import { dragEdit } from "./drag-edit.ts";
import { NumberInput } from "./NumberInput.tsx";
import { placeIn, useKeys, widestGap } from "./use-keys.ts";

interface Props<Key> {
  label: string;
  className: string;
  keys: readonly Key[];
  onChange(keys: Key[]): void;
  picture: ReactNode;
  /** A key that changes nothing where it is put. */
  keyAt(at: number): Key;
  /** A key dragged to a height, which is 0 at the bottom and 1 at the top. */
  lift?(key: Key, height: number): Key;
  styleOf(key: Key): CSSProperties;
  /** Controls for the selected key. */
  controls(key: Key, label: string, set: (key: Key) => void): ReactNode;
}

/** A picture with handles to drag. A press beside them adds one. */
export function KeyTrack<Key extends { at: number }>(props: Props<Key>): ReactNode {
  const { label, keys, keyAt, lift = (key) => key } = props;
  const { index, select, put, remove, onKeyDown } = useKeys(keys, props.onChange);
  const press = (event: PointerEvent<HTMLElement>): void => {
    if (event.button !== 0) return;
    const box = event.currentTarget.getBoundingClientRect();
    const pressed = Number((event.target as HTMLElement).dataset.index ?? keys.length);
    const moveTo = (pointer: { clientX: number; clientY: number }): void => {
      const [at, height] = placeIn(box, pointer);
      put(pressed, lift({ ...(keys[pressed] ?? keyAt(at)), at }, height));
    };
    dragEdit(event, moveTo, () => (keys[pressed] ? select(pressed) : moveTo(event)));
  };
  const name = `${label} key`;
  return (
    <div className="field-stack">
      <div className={`key-track ${props.className}`} onPointerDown={press}>
        {props.picture}
        {[...keys.keys()].map((at) => (
          <button
            key={at}
            type="button"
            className="key-handle"
            data-index={at}
            aria-label={`${name} ${at + 1}`}
            aria-pressed={at === index}
            style={{ left: `${keys[at].at * 100}%`, ...props.styleOf(keys[at]) }}
            onFocus={() => select(at)}
            onKeyDown={onKeyDown}
          />
        ))}
      </div>
      <div className="field-value">
        <NumberInput
          label={`${name} position`}
          min={0}
          max={1}
          step={0.01}
          value={keys[index].at}
          onChange={(at) => put(index, { ...keys[index], at })}
        />
        {props.controls(keys[index], name, (key) => put(index, key))}
        <IconButton icon={Plus} label={`Add ${name}`} onClick={() => put(keys.length, keyAt(widestGap(keys)))} />
        <IconButton icon={Minus} label={`Remove ${name}`} disabled={keys.length < 2} onClick={remove} />
      </div>
    </div>
  );
}
