// The verdicts, counted for each value of the chosen fields.

import type { GroupTable as Table } from "gridcheck/unstable";

const MOST_ROWS = 500;

export function GroupTable({ table }: { table: Table | null }) {
  if (!table) return null;
  const { keys, kinds, groups } = table;
  const headings = [
    ...keys,
    "grids",
    "valid",
    "share",
    ...kinds.map((kind) => kind.replace("-", " ")),
  ];
  const cells = (texts: (string | number)[]) =>
    texts.map((text, place) => (
      <td key={`${place}${headings[place]}`}>{text.toLocaleString("en")}</td>
    ));
  return (
    <div id="groups">
      <table>
        {groups.length > MOST_ROWS && (
          <caption>
            The first {MOST_ROWS} of {groups.length} groups
          </caption>
        )}
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.slice(0, MOST_ROWS).map(({ values, grids, valid, share, failures }) => (
            <tr key={JSON.stringify(values)}>
              {cells([...values, grids, valid, share, ...failures])}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
