import type { JSX } from "preact";

interface Props<Name extends string> {
  label: string;
  /** Each is the `id` of its panel, and gives its tab's words. */
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, names, chosen, onChoose }: Props<Name>): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const place = names.indexOf(chosen);
    const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % names.length, Home: 0, End: -1 }[
      event.key
    ];
    const name = next === undefined ? undefined : names.at(next);
    if (!name) return;
    event.preventDefault();
    onChoose(name);
    document.getElementById(`${name}-tab`)?.focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`${name}-tab`}
          aria-controls={name}
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ")}
        </button>
      ))}
    </div>
  );
}
