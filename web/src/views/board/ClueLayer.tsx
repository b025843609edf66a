// Draws the clues over the board as puzzles print them: cages, signs, lines and outside numbers.

import type { DrawnClue } from "gridcheck/unstable";
import { LOOKS } from "../../model/clue-kinds";
import { type LaidClue, outsideOf } from "../../model/clue-layout";
import type { Place } from "../../model/document";
import { between, centre, line, outline } from "./shapes";

/** The usual dots, by their labels. A white or a black one has no text. */
const DOTS: Record<string, string> = { "1−": "", "2÷": "", "10+": "X", "5+": "V" };
const COLOURS: Record<string, string> = { "1−": "white", "2÷": "black" };

interface Props {
  clues: LaidClue[];
  order: number;
  showsMarks: boolean;
}

export function ClueLayer({ clues, order, showsMarks }: Props) {
  return (
    <svg id="clues" viewBox={`0 0 ${order} ${order}`} preserveAspectRatio="none" aria-hidden="true">
      {clues.map((clue) => (
        <g
          key={clue.text}
          class={`${clue.kind} ${showsMarks && clue.isBroken ? "broken" : ""}`}
          data-clue={clue.text}
        >
          {shapeOf(clue, order)}
        </g>
      ))}
    </svg>
  );
}

function shapeOf(clue: LaidClue, order: number) {
  const { kind, numbers, cells, lies } = clue;
  const [first = [0, 0], second = first] = cells;
  const { shape, suffix = "", isOperator } = LOOKS[kind];
  // A KenKen prints a cage of one cell as its number alone.
  const label = numbers.join(" ") + (isOperator && cells.length === 1 ? "" : suffix);
  const outside = lies === "run" && outsideOf(clue, order);
  if (outside)
    return (
      <Outside place={outside} first={first} text={numbers.join()} hasArrow={kind === "sum"} />
    );
  if (kind === "less" && lies === "pair") {
    return (
      <path class="sign" d="M.08 -.13L-.08 0L.08 .13" transform={between(first, second, 0.5)} />
    );
  }
  if (shape === "slash" && lies === "pair") {
    return <path class="slash" d="M-.06 .06L.06 -.06" transform={between(first, second, 0.5)} />;
  }
  if (shape === "line") return <Line clue={clue} first={first} />;
  if (shape === "groups") return <Groups clue={clue} label={label} />;
  if (shape === "marks") {
    return cells.map(([row, column]) => (
      <text key={`${row},${column}`} class="small middle" x={column + 0.5} y={row + 0.82}>
        {label}
      </text>
    ));
  }
  if (lies === "pair") {
    const [one, other] = [centre(first), centre(second)];
    const [x, y] = [(one.x + other.x) / 2, (one.y + other.y) / 2];
    return (
      <>
        <circle
          class={`dot ${COLOURS[label] ?? ""}`}
          cx={x}
          cy={y}
          r={DOTS[label] === "" ? 0.12 : 0.2}
        />
        <text class="small middle" x={x} y={y}>
          {DOTS[label] ?? label}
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
    <text class="small corner" x={column + 0.12} y={row + 0.2}>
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
  const fromRing =
    kind === "arrow" || kind === "between" ? cells.with(0, rim(first, second)) : cells;
  const path = kind === "between" ? fromRing.with(-1, rim(last, before)) : fromRing;
  return (
    <>
      <g class="line">
        <path d={line(path)} />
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

/** Where the line to the next cell leaves the ring in a cell. */
function rim([row, column]: Place, next: Place): Place {
  const [down, across] = [next[0] - row, next[1] - column];
  const share = 0.38 / (Math.hypot(down, across) || 1);
  return [row + share * down, column + share * across];
}
