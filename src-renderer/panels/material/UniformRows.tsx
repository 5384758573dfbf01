import type { MenuGroups } from "../../ui/command.ts";
import { copyCommands } from "../../ui/fields/row-commands.ts";
import "./material.css";
import { RotateCcw } from "lucide-react";
import { Fragment, memo, type ReactNode, useState } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Plain } from "../../../engine/core/values.ts";
import type { Uniform } from "../../../engine/shader/uniform.ts";
import { useUniforms } from "../../state/shaders.ts";
import { Row, RowMenu } from "../../ui/fields/Row.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { UniformControl, wholeFieldOf } from "./UniformControl.tsx";

interface Props {
  program: AssetRef | string | null | undefined;
  values: Plain;
  /** The material's values, where `values` override them. */
  inherited?: Plain;
  /** Gets all the values, with one set or taken out. */
  onChange(values: Plain, label: string): void;
}

const ELEMENTS_AT_A_TIME = 16;

/** "lights[0].color" becomes "Lights 0 color", and "iChannel0" loses its prefix as "uTint" and "u_tint" do. */
function labelOf(name: string): string {
  return inWords(name.replace(/\[?(\d+)\]?(?=\.|$)/g, " $1").replace(/^(?:[iu](?=[A-Z])|u_)/, ""));
}

function Elements({
  uniform,
  value,
  onChange,
}: {
  uniform: Uniform;
  value: unknown;
  onChange(list: unknown): void;
}): ReactNode {
  const [limit, setLimit] = useState(ELEMENTS_AT_A_TIME);
  const defaults = uniform.default as unknown[];
  const list = defaults.map((fallback, at) => (Array.isArray(value) ? value[at] : undefined) ?? fallback);
  return (
    <>
      {[...list.keys()].slice(0, limit).map((at) => (
        <Row
          key={at}
          title={String(at)}
          control={
            <UniformControl
              uniform={uniform}
              label={`${labelOf(uniform.name)} ${at}`}
              value={list[at]}
              fallback={defaults[at]}
              onChange={(element) => onChange(list.with(at, element))}
            />
          }
        />
      ))}
      {list.length > limit && (
        <button type="button" className="list-more" onClick={() => setLimit(limit * 4)}>
          Show more of {list.length.toLocaleString()}
        </button>
      )}
    </>
  );
}

interface RowProps {
  uniform: Uniform;
  own: unknown;
  inherited: unknown;
  isOverride: boolean;
  /** `undefined` takes the value out. */
  onSet(name: string, value: unknown, label: string): void;
}

/** Materials are mostly alike, so from one to the next few rows need to render. */
const UniformRow = memo(function UniformRow({ uniform, own, inherited, isOverride, onSet }: RowProps): ReactNode {
  const { name, type, length, help } = uniform;
  const label = labelOf(name);
  const value = [own, inherited, uniform.default].find((candidate) => candidate !== undefined);
  const set = (wanted: unknown): void => onSet(name, wanted, `Set ${label}`);
  const reset = (): void => onSet(name, undefined, `Reset ${label}`);
  const commands = (): MenuGroups => {
    const field = wholeFieldOf(uniform);
    const copying = field ? copyCommands(field, { values: [value], set: ([pasted]) => set(pasted) }) : [];
    return [[{ title: "Reset", icon: RotateCcw, enabled: () => own !== undefined, run: reset }, ...copying]];
  };
  const declaration = `${type} ${name}${length ? `[${length}]` : ""}`;
  return (
    <Row
      title={labelOf(name.slice(name.lastIndexOf(".") + 1))}
      help={help ? `${help} (${declaration})` : declaration}
      note={{
        isMarked: isOverride,
        badge: isOverride && <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={reset} />,
      }}
      commands={commands}
      control={
        length ? (
          <span className="muted spacer">{`${type} × ${length}`}</span>
        ) : (
          <UniformControl uniform={uniform} label={label} value={value} fallback={uniform.default} onChange={set} />
        )
      }
    >
      {length && <Elements uniform={uniform} value={value} onChange={set} />}
    </Row>
  );
});

/** Those with no title come first, and the rest fold away under theirs. */
function underTitles(
  uniforms: readonly Uniform[],
  titleOf: (uniform: Uniform) => string,
  rowsOf: (uniforms: Uniform[]) => ReactNode,
): ReactNode {
  const titles = new Set(["", ...uniforms.map(titleOf)]);
  return [...titles].map((title) => {
    const rows = rowsOf(uniforms.filter((uniform) => titleOf(uniform) === title));
    if (!title) return <Fragment key="">{rows}</Fragment>;
    return (
      <div key={title} className="uniform-group">
        <Row title={title}>{rows}</Row>
      </div>
    );
  });
}

const groupOf = ({ group = "" }: Uniform): string => group;
const structOf = ({ name }: Uniform): string => labelOf(name.slice(0, Math.max(0, name.lastIndexOf("."))));

/** A control for each of a program's uniforms, under its `@group` and its struct. */
export function UniformRows({ program, values, inherited, onChange }: Props): ReactNode {
  const onSet = useLatest((name: string, value: unknown, label: string) => {
    const { [name]: _old, ...others } = values;
    onChange(value === undefined ? others : { ...values, [name]: value }, label);
  });
  const shown = useUniforms(program).filter(({ hidden }) => !hidden);
  const rowsOf = (uniforms: Uniform[]): ReactNode =>
    uniforms.map((uniform) => (
      <UniformRow
        key={uniform.name}
        uniform={uniform}
        own={values[uniform.name]}
        inherited={inherited?.[uniform.name]}
        isOverride={inherited !== undefined && values[uniform.name] !== undefined}
        onSet={onSet}
      />
    ));
  return <RowMenu>{underTitles(shown, groupOf, (group) => underTitles(group, structOf, rowsOf))}</RowMenu>;
}
