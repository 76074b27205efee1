// A chart that the core has drawn, with the figures of the bar that is pointed at.

import type { JSX, RefObject, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../../generated/core";

/** The width of the element that gets the ref. A chart is drawn anew for it, so that its text keeps its size. */
export function useChartWidth(): [RefObject<HTMLDivElement | null>, number] {
  const space = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(680);
  useLayoutEffect(() => {
    const element = space.current as HTMLDivElement;
    // A hidden tab has no width.
    const measure = (): void => setWidth((old) => element.clientWidth || old);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [space, width];
}

export function Chart({ picture: { svg, width, spots } }: { picture: Picture }): JSX.Element {
  const [place, setPlace] = useState<number>();
  const spot = place === undefined ? undefined : spots[place];

  const point = ({ clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void => {
    const box = currentTarget.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width;
    const distances = spots.map(({ left, right }) => Math.abs((left + right) / 2 - x));
    setPlace(distances.indexOf(Math.min(...distances)));
  };
  const step = (event: KeyboardEvent): void => {
    const [from, last] = [place ?? -1, spots.length - 1];
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: last }[event.key];
    if (event.key === "Escape") setPlace(undefined);
    if (to === undefined) return;
    event.preventDefault();
    setPlace(Math.max(0, Math.min(last, to)));
  };
  // The core escapes the user's text.
  const drawing = <div dangerouslySetInnerHTML={{ __html: svg }} />;
  if (spots.length === 0) return <figure class="chart">{drawing}</figure>;
  const percent = (x: number): string => `${(100 * x) / width}%`;

  return (
    <figure
      class="chart"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys step through the bars.
      tabIndex={0}
      aria-label="Chart. The left and right arrow keys read its figures."
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPlace(undefined)}
      onBlur={() => setPlace(undefined)}
      onKeyDown={step}
    >
      {spot && (
        <div class="band" style={{ left: percent(spot.left), width: percent(spot.right - spot.left) }} />
      )}
      {drawing}
      <div aria-live="polite">
        {spot && (
          <div
            class="tip"
            style={
              spot.left + spot.right < width
                ? { left: percent(spot.right) }
                : { right: percent(width - spot.left) }
            }
          >
            {spot.lines.map((line, place) => (
              <p key={place}>{line}</p>
            ))}
          </div>
        )}
      </div>
    </figure>
  );
}
