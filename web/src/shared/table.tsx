import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Table } from "../../generated/core";

/** `bars` has some heights for each row. */
export function DataTable({ table, bars = [] }: { table: Table; bars?: number[][] }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [goesOn, setGoesOn] = useState("");
  const look = (): void => {
    const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } =
      box.current as HTMLElement;
    const [down, right] = [scrollHeight - scrollTop - clientHeight, scrollWidth - scrollLeft - clientWidth];
    setGoesOn(down > 4 ? " goes-down" : right > 4 ? " goes-right" : "");
  };
  useLayoutEffect(look, [table]);
  const heights = bars.flat();
  const most = heights.reduce((most, height) => Math.max(most, height), 0);
  const hasBars = bars.length === table.rows.length && most > 0 && heights.every((height) => height >= 0);
  const align = (place: number): string | undefined => (table.columns[place]?.isLeft ? "left" : undefined);
  return (
    <div class="data">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class={`scroll${goesOn}`} ref={box} onScroll={look} tabIndex={0} aria-label={table.caption}>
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
              {hasBars && <td />}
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
                {hasBars && (
                  <td class="bars">
                    {bars[row]?.map((height, place) => (
                      <i
                        key={place}
                        class={`series-${place}`}
                        style={{ width: `${(100 * height) / most}%` }}
                      />
                    ))}
                  </td>
                )}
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
