// Labelled controls.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** A value, which is shown as it is, or a value and its words. */
type Option<Value extends string> = Value | readonly [Value, string];

function pairs<Value extends string>(options: readonly Option<Value>[]): (readonly [Value, string])[] {
  return options.map((option) => (typeof option === "string" ? [option, option] : option));
}

/** The ref of a field whose text a phone must leave as it is typed. As a property, "off" would count as true. */
export function plain(field: HTMLElement | null): void {
  for (const name of ["autocomplete", "autocapitalize", "autocorrect"]) field?.setAttribute(name, "off");
  field?.setAttribute("spellcheck", "false");
}

export function TextField({
  label,
  value,
  onChange,
  hint,
  disabled,
}: Props<string> & { hint?: string; disabled?: boolean }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        placeholder={hint}
        disabled={disabled}
        ref={plain}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

export function Select<Value extends string>(
  props: Props<Value> & { options: readonly Option<Value>[] },
): JSX.Element {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        value={props.value}
        onChange={({ currentTarget }) => props.onChange(currentTarget.value as Value)}
      >
        {pairs(props.options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A few options side by side, of which one is chosen. */
export function Switch<Value extends string>(
  props: Props<Value> & { options: readonly Option<Value>[] },
): JSX.Element {
  const group = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={props.label}>
      {pairs(props.options).map(([value, words]) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>{words}</span>
        </label>
      ))}
    </div>
  );
}

export function Checkbox({ label, value, onChange }: Props<boolean>): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ButtonProps {
  kind?: "primary" | "quiet";
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function Button({ kind, disabled, onClick, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={kind} disabled={disabled} onClick={() => onClick()}>
      {children}
    </button>
  );
}

export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="quiet remove" aria-label={`Remove ${what}`} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M3 3l10 10M13 3L3 13" />
      </svg>
    </button>
  );
}
