// The fields for what a question's texts refer to: parameters, the explode depth and the wheel.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Parameter, Question, Reply } from "../../generated/core";
import { Button, RemoveButton, Select, TextField } from "../shared/fields";

interface Props {
  question: Question;
  reply?: Reply;
  onChange: (change: Partial<Question>) => void;
}

export function Parameters({ question, reply, onChange }: Props): JSX.Element {
  const { parameters, explodeDepth, wheel } = question;
  const fields = useRef<HTMLDivElement>(null);
  const count = useRef(parameters.length);
  useLayoutEffect(() => {
    const added =
      parameters.length === count.current + 1 &&
      fields.current?.querySelectorAll<HTMLInputElement>(".field input")[count.current];
    if (added) added.select();
    count.current = parameters.length;
  }, [parameters.length]);

  const set = (place: number, values: string): void =>
    onChange({ parameters: parameters.map((old, at) => (at === place ? { ...old, values } : old)) });
  return (
    <div class="parameters" ref={fields}>
      {parameters.map((parameter, place) => (
        <Field
          key={place}
          parameter={parameter}
          onChange={(values) => set(place, values)}
          onRemove={() => onChange({ parameters: parameters.filter((_, at) => at !== place) })}
        />
      ))}
      {(explodeDepth || reply?.explodes) && (
        <TextField
          label="Explode depth"
          hint="No limit"
          value={explodeDepth}
          onChange={(explodeDepth) => onChange({ explodeDepth })}
        />
      )}
      {(wheel || reply?.hasWheel) && (
        <Select
          label="Wheel"
          options={[
            ["", "European"],
            ["american", "American"],
          ]}
          value={wheel}
          onChange={(wheel) => onChange({ wheel })}
        />
      )}
      {parameters.length > 0 && (
        <p class="hint">
          Give a value, a list such as <code>3, 5, 7</code>, or a range such as <code>1..20</code>.
        </p>
      )}
    </div>
  );
}

interface FieldProps {
  parameter: Parameter;
  onChange: (values: string) => void;
  onRemove: () => void;
}

function Field({ parameter: { name, values }, onChange, onRemove }: FieldProps): JSX.Element {
  // Its ends follow what is typed, and stay while it is dragged.
  const slid = useRef<{ values: string; slider?: Slider }>({ values, slider: sliderFor(values) });
  if (slid.current.values !== values) slid.current = { values, slider: sliderFor(values) };
  const { slider } = slid.current;
  const range = values.replace(/^\s*(\d+)\s*[-–]\s*(\d+)\s*$/, "$1..$2");
  return (
    <div class="parameter">
      <TextField label={name} value={values} onChange={onChange} />
      {slider && (
        <input
          type="range"
          aria-label={`Slider of ${name}`}
          min={slider.min}
          max={slider.max}
          step={10 ** -slider.places}
          value={Number.parseFloat(values)}
          onInput={({ currentTarget }) => {
            slid.current.values = currentTarget.valueAsNumber.toFixed(slider.places) + slider.unit;
            onChange(slid.current.values);
          }}
        />
      )}
      {range !== values && (
        <Button onClick={() => onChange(range)}>
          Write <code>{range}</code>
        </Button>
      )}
      <RemoveButton what={`the parameter ${name}`} onClick={onRemove} />
    </div>
  );
}

interface Slider {
  min: number;
  max: number;
  places: number;
  unit: string;
}

/** Only one number has one. */
function sliderFor(values: string): Slider | undefined {
  const [, digits, decimals = "", unit = ""] = values.trim().match(/^(-?\d{1,9}(?:\.(\d{1,6}))?)(%?)$/) ?? [];
  if (!digits) return undefined;
  const size = Math.abs(Number(digits));
  const usual = unit ? 100 : decimals && size <= 1 ? 1 : 20;
  const max = size <= usual && (unit || decimals) ? usual : Math.max(usual, Math.ceil(2 * size));
  return { min: digits.startsWith("-") ? -max : 0, max, places: decimals.length, unit };
}
