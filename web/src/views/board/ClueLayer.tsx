// Draws the clues over the board as puzzles print them: cages, signs, lines and outside numbers.

import type { DrawnClue } from "gridcheck/unstable";
import { LOOKS } from "../../model/clue-kinds";
import type { Place } from "../../model/document";
import { areNeighbours, between, centre, line, outline, outsideOf } from "./shapes";

/** More than any real puzzle has, and few enough to draw on each key. */
const MOST_DRAWN = 2000;

interface Props {
  clues: DrawnClue[];
  order: number;
  showsMarks: boolean;
}

export function ClueLayer({ clues, order, showsMarks }: Props) {
  const isInside = (clue: DrawnClue) => clue.cells.flat().every((own) => own < order);
  const drawn = [...new Map(clues.map((clue) => [clue.text, clue])).values()]
    .filter(isInside)
    .slice(0, MOST_DRAWN);
  const caged = drawn.filter((clue) => clue.kind === "cage" || LOOKS[clue.kind].isOperator);
  // The cages of a KenKen tile the grid. Pairs that do not are dots between cells, as in Kropki.
  const cagedCells = caged.flatMap((clue) => clue.cells.map(String));
  const areTiles =
    cagedCells.length === order * order && new Set(cagedCells).size === order * order;
  return (
    <svg id="clues" viewBox={`0 0 ${order} ${order}`} preserveAspectRatio="none" aria-hidden="true">
      {drawn.map((clue) => (
        <g
          key={clue.text}
          class={`${clue.kind} ${showsMarks && clue.isBroken ? "broken" : ""}`}
          data-clue={clue.text}
        >
          {shapeOf(clue, order, areTiles)}
        </g>
      ))}
    </svg>
  );
}

function shapeOf(clue: DrawnClue, order: number, areTiles: boolean) {
  const { kind, numbers, cells } = clue;
  const [first = [0, 0], second = first] = cells;
  const { shape, suffix = "", isOperator } = LOOKS[kind];
  const label = numbers.join(" ") + suffix;
  const outside = outsideOf(clue, order);
  if (outside)
    return (
      <Outside place={outside} first={first} text={numbers.join()} hasArrow={kind === "sum"} />
    );
  if (kind === "less" && areNeighbours(clue)) {
    return (
      <path class="sign" d="M.08 -.13L-.08 0L.08 .13" transform={between(first, second, 0.5)} />
    );
  }
  if (shape === "slash" && areNeighbours(clue)) {
    return <path class="slash" d="M-.06 .06L.06 -.06" transform={between(first, second, 0.5)} />;
  }
  if (shape === "line") return <Line clue={clue} first={first} />;
  if (shape === "groups") return <Groups clue={clue} label={label} />;
  if (shape === "marks") {
    return cells.map(([row, column]) => (
      <text key={`${row},${column}`} class="small middle" x={column + 0.5} y={row + 0.88}>
        {label}
      </text>
    ));
  }
  if (isOperator && areNeighbours(clue) && !areTiles) {
    const [one, other] = [centre(first), centre(second)];
    const [x, y] = [(one.x + other.x) / 2, (one.y + other.y) / 2];
    return (
      <>
        <circle class="dot" cx={x} cy={y} r={0.2} />
        <text class="small middle" x={x} y={y}>
          {label}
        </text>
      </>
    );
  }
  const [corner = first] = cells.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return (
    <>
      <path class="outline" d={outline(cells)} />
      <CornerLabel place={corner} text={label} />
    </>
  );
}

function CornerLabel({ place: [row, column], text }: { place: Place; text: string }) {
  return (
    <text class="small corner" x={column + 0.08} y={row + 0.2}>
      {text}
    </text>
  );
}

function Outside(props: { place: Place; first: Place; text: string; hasArrow: boolean }) {
  const [from, to] = [centre(props.place), centre(props.first)];
  return (
    <>
      <text
        class="outside middle"
        x={from.x + 0.14 * (to.x - from.x)}
        y={from.y + 0.14 * (to.y - from.y)}
      >
        {props.text}
      </text>
      {props.hasArrow && (
        <path
          class="sign"
          d="M-.09 -.07L0 0L-.09 .07"
          transform={between(props.place, props.first, 0.46)}
        />
      )}
    </>
  );
}

/** Each group is a thick line, and a thin one joins them all. */
function Groups({ clue: { cells, groupSizes }, label }: { clue: DrawnClue; label: string }) {
  const rest = [...cells];
  const groups = groupSizes.map((size) => rest.splice(0, size));
  // The last cell comes twice, so that a group of one cell is a dot.
  const strokes = groups.map((group) => line([...group, ...group.slice(-1)]));
  return (
    <>
      <path class="line" d={strokes.join("")} />
      <path class="outline" d={line(cells)} />
      <CornerLabel place={cells[0] ?? [0, 0]} text={label} />
    </>
  );
}

/** A thermometer starts in a bulb, and an arrow in a ring. A between line has a ring at each end. */
function Line({ clue: { kind, numbers, cells }, first }: { clue: DrawnClue; first: Place }) {
  const { x, y } = centre(first);
  const [before = first, last = first] = cells.slice(-2);
  const [, second = first] = cells;
  const share = 0.38 / (Math.hypot(second[0] - first[0], second[1] - first[1]) || 1);
  const rim: Place = [
    first[0] + share * (second[0] - first[0]),
    first[1] + share * (second[1] - first[1]),
  ];
  return (
    <>
      <g class="line">
        <path d={line(kind === "arrow" ? cells.with(0, rim) : cells)} />
        {kind === "less" && <circle cx={x} cy={y} r={0.22} />}
        {kind === "arrow" && <circle cx={x} cy={y} r={0.38} />}
        {kind === "between" &&
          [first, last]
            .map(centre)
            .map((end) => <circle key={`${end.x},${end.y}`} cx={end.x} cy={end.y} r={0.38} />)}
        {kind === "arrow" && (
          <path d="M-.18 -.15L0 0L-.18 .15" transform={between(before, last, 1)} />
        )}
      </g>
      <CornerLabel place={first} text={numbers.join()} />
    </>
  );
}
