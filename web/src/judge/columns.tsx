// Offers the headings of a table, to choose its outcomes, its counts and its rows.

import type { JSX } from "preact";
import type { Judging, Parameter } from "../../generated/core";
import { Button, Checkbox, RemoveButton, Select, TextField } from "../shared/fields";

interface Props {
  headings: string[];
  judging: Judging;
  onChange: (change: Partial<Judging>) => void;
}

export function Columns({ headings, judging, onChange }: Props): JSX.Element {
  const { columns, countColumn, conditions } = judging;
  const choose = (heading: string, isChosen: boolean): void =>
    onChange({
      columns: headings.filter((other) => (other === heading ? isChosen : columns.includes(other))),
    });
  const edit = (place: number, change: Partial<Parameter>): void =>
    onChange({ conditions: conditions.map((old, at) => (at === place ? { ...old, ...change } : old)) });
  return (
    <div class="stack">
      <fieldset class="row">
        <legend>The outcomes are under</legend>
        {headings.map((heading) => (
          <Checkbox
            key={heading}
            label={heading}
            value={columns.includes(heading)}
            onChange={(is) => choose(heading, is)}
          />
        ))}
      </fieldset>
      <Select
        label="The counts are under"
        options={[["", "No heading"], ...headings]}
        value={headings.includes(countColumn) ? countColumn : ""}
        onChange={(countColumn) => onChange({ countColumn })}
      />
      {conditions.map(({ name, values }, place) =>
        headings.includes(name) ? (
          <div key={place} class="fields">
            <Select
              label="Only rows where"
              options={headings}
              value={name}
              onChange={(name) => edit(place, { name })}
            />
            <TextField label="is" value={values} onChange={(values) => edit(place, { values })} />
            <RemoveButton
              what={`the condition on ${name}`}
              onClick={() => onChange({ conditions: conditions.filter((_, at) => at !== place) })}
            />
          </div>
        ) : null,
      )}
      <div class="row">
        <Button
          onClick={() => onChange({ conditions: [...conditions, { name: headings[0] ?? "", values: "" }] })}
        >
          Read only some rows
        </Button>
      </div>
    </div>
  );
}
