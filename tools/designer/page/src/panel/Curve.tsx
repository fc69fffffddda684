import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, significant } from "../numbers";
import type { Pair } from "../protocol";
import { edit } from "../script/editing";
import type { Node } from "../script/outline";
import { addKnot, type Knot, removeKnot, setKnot } from "../script/spline";

const [width, height] = [260, 120];
const handleLength = 24;

/** Maps numbers to one side of the plot and back, with a margin. */
class Axis {
  private readonly first: number;
  readonly pixelsPerUnit: number;
  /** A round number that is a pixel at most. */
  readonly grain: number;

  constructor(
    values: number[],
    private readonly start: number,
    end: number,
  ) {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const extent = high - low || 1;
    this.first = low - 0.14 * extent;
    this.pixelsPerUnit = (end - start) / (1.28 * extent);
    this.grain = 10 ** Math.floor(Math.log10(Math.abs(1 / this.pixelsPerUnit)) + 0.5);
  }

  pixel(value: number): number {
    return this.start + (value - this.first) * this.pixelsPerUnit;
  }

  value(pixel: number): number {
    const exact = this.first + (pixel - this.start) / this.pixelsPerUnit;
    return significant(Math.round(exact / this.grain) * this.grain, 12);
  }
}

/** A Hermite piece is a Bézier one, with its controls a third of the way along the tangents. */
function pathOf(knots: Knot[], x: Axis, y: Axis): string {
  const along = (knot: Knot, by: number): string =>
    `${x.pixel(knot.knots + by)},${y.pixel(knot.values + by * knot.slopes)}`;
  const beyond = width / x.pixelsPerUnit;
  const pieces = knots.map((knot, index) => {
    const previous = knots[index - 1];
    if (!previous) return `M${along(knot, -beyond)} L${along(knot, 0)}`;
    const third = (knot.knots - previous.knots) / 3;
    const end = index === knots.length - 1 ? ` L${along(knot, beyond)}` : "";
    return `C${along(previous, third)} ${along(knot, -third)} ${along(knot, 0)}${end}`;
  });
  return pieces.join(" ");
}

/** The curve of a `spline`, whose knots and slopes can be dragged. */
export function Curve({ node, knots }: { node: Node; knots: Knot[] }): JSX.Element {
  const plot = useRef<SVGSVGElement>(null);
  const [chosen, setChosen] = useState(-1);
  // The axes stay still during a drag.
  const [held, setHeld] = useState<[Axis, Axis] | undefined>(undefined);
  const [x, y] = held ?? [
    new Axis(
      knots.map((knot) => knot.knots),
      0,
      width,
    ),
    new Axis(
      knots.map((knot) => knot.values),
      height,
      0,
    ),
  ];

  const pixelOf = ({ clientX, clientY }: MouseEvent): Pair => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      plot.current?.getScreenCTM()?.inverse(),
    );
    return [point.x, point.y];
  };
  const dragging = (index: number, moved: (at: Pair) => Knot) => ({
    onPointerDown: ({ target, pointerId }: PointerEvent): void => {
      (target as Element).setPointerCapture(pointerId);
      setChosen(index);
      setHeld([x, y]);
    },
    onPointerMove: (event: PointerEvent): void => {
      const knot = held && moved(pixelOf(event));
      if (knot) edit(node, (script, call) => setKnot(script, call, index, knot), "drag");
    },
    onLostPointerCapture: (): void => setHeld(undefined),
  });

  const point = (knot: Knot, index: number): JSX.Element => {
    const low = significant((knots[index - 1]?.knots ?? -Infinity) + x.grain, 12);
    const high = significant((knots[index + 1]?.knots ?? Infinity) - x.grain, 12);
    const placed = ([across, down]: Pair): Knot => ({
      ...knot,
      knots: low <= high ? clamp(x.value(across), low, high) : knot.knots,
      values: y.value(down),
    });
    const [cx, cy] = [x.pixel(knot.knots), y.pixel(knot.values)];
    const angle = Math.atan2(knot.slopes * y.pixelsPerUnit, x.pixelsPerUnit);
    const tangents = (index === chosen ? [-1, 1] : []).map((side) => {
      const [x2, y2] = [
        cx + side * handleLength * Math.cos(angle),
        cy + side * handleLength * Math.sin(angle),
      ];
      const tilted = ([across, down]: Pair): Knot => {
        const steepness = (side * (down - cy)) / Math.max(side * (across - cx), 1);
        return { ...knot, slopes: significant((steepness * x.pixelsPerUnit) / y.pixelsPerUnit, 2) };
      };
      return (
        <>
          <line class="tangent" x1={cx} y1={cy} x2={x2} y2={y2} />
          <circle class="handle" cx={x2} cy={y2} r={3} {...dragging(index, tilted)} />
        </>
      );
    });
    return (
      <g key={index}>
        <circle
          class="knot"
          data-index={index}
          cx={cx}
          cy={cy}
          r={4}
          {...dragging(index, placed)}
        />
        {tangents}
      </g>
    );
  };

  const toggleKnot = (event: MouseEvent): void => {
    const index = (event.target as SVGElement).dataset.index;
    const [across, down] = pixelOf(event);
    const knot = { knots: x.value(across), values: y.value(down), slopes: 0 };
    edit(node, (script, call) =>
      index ? removeKnot(script, call, Number(index)) : addKnot(call, knot),
    );
  };
  return (
    <svg class="curve" ref={plot} viewBox={`0 0 ${width} ${height}`} onDblClick={toggleKnot}>
      <title>Drag a knot or its tangent. Double-click to add or remove a knot.</title>
      <path class="axes" d={`M0,${y.pixel(0)} H${width} M${x.pixel(0)},0 V${height}`} />
      <path d={pathOf(knots, x, y)} />
      {knots.map(point)}
    </svg>
  );
}
