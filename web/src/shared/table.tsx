import type { JSX } from "preact";
import type { Table } from "../../generated/core";

export function DataTable({ table }: { table: Table }): JSX.Element {
  const align = (place: number): string | undefined => (table.columns[place]?.isLeft ? "left" : undefined);
  return (
    <div class="data">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="scroll" tabIndex={0} aria-label={table.caption}>
        <table>
          <thead>
            <tr>
              {table.columns.map(({ heading }, place) =>
                heading ? (
                  <th key={place} scope="col" class={align(place)}>
                    {heading}
                  </th>
                ) : (
                  <td key={place} />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, place) => (
                  <td key={place} class={align(place)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {table.notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </div>
  );
}
