// A repeat beside the grid that it repeats.

import type { Drawing, Listed } from "gridcheck/unstable";
import { firstCopyOf } from "../model/repeats";

interface Props {
  repeat: Listed;
  firstCopies: Listed[];
  title: (grid: Listed) => string;
}

export function FirstCopy({ repeat, firstCopies, title }: Props) {
  const [source, index] = firstCopyOf(repeat) ?? [];
  const first = firstCopies.find((own) => own.source === source && own.position.index === index);
  if (!first?.drawing || !repeat.drawing) return null;
  return (
    <div id="copies">
      <SmallGrid caption={`The first copy: ${title(first)}`} drawing={first.drawing} />
      <SmallGrid caption="Its repeat" drawing={repeat.drawing} />
    </div>
  );
}

/** Where a grid has a puzzle, it is the puzzle that was compared. */
function SmallGrid({ caption, drawing }: { caption: string; drawing: Drawing }) {
  const rows = (drawing.puzzle ?? drawing.cells).map((line, row) => {
    const cells = [...line.entries()].map(([column, text]) => <td key={column}>{text || "·"}</td>);
    return <tr key={drawing.names[0][row]}>{cells}</tr>;
  });
  return (
    <table>
      <caption>{caption}</caption>
      <tbody>{rows}</tbody>
    </table>
  );
}
