// Grids and files that several tests use.

import { strToU8, zipSync } from "fflate";

export const SOLVED =
  "268791354 791354268 354268791 687913542 913542687 542687913 879135426 135426879 426879135";
export const PUZZLE =
  "79...4... .5.....91 ..8...3.. .13.426.. ..2...9.. ...91.... 1......7. ........5 .79...42.";

/** Packed rows as lines, with this between the cells. */
export function lines(packed, between = " ") {
  return packed
    .split(" ")
    .map((row) => `${[...row].join(between)}\n`)
    .join("");
}

/** A field book of order 3 under this header. */
export function fieldBook(header) {
  const plot = (at) => [101 + at, 1 + Math.floor(at / 3), 1 + (at % 3)];
  const plots = [..."ABCBCACAB"].map((treatment, at) => [...plot(at), treatment, 4.5 + at]);
  return [header, ...plots].map((line) => `${line}\n`).join("");
}

/** An xlsx file with a sheet for each name. Each grid's first cell is B2. */
export function workbook(sheets) {
  const main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const relations = (all) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${all}</Relationships>`;
  const cell = (row) => (text, at) =>
    `<c r="${"BCDEFGHIJ"[at]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (cells, at) => `<row r="${at + 2}">${[...cells].map(cell(at + 2)).join("")}</row>`;
  const each = (make) => Object.keys(sheets).map(make).join("");
  const parts = {
    "_rels/.rels": relations(
      `<Relationship Id="r" Type="${office}/officeDocument" Target="xl/workbook.xml"/>`,
    ),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${office}"><sheets>${each(
      (name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`,
    )}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      each(
        (_, at) =>
          `<Relationship Id="r${at}" Type="${office}/worksheet" Target="worksheets/${at}.xml"/>`,
      ),
    ),
  };
  for (const [at, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/${at}.xml`] =
      `<worksheet xmlns="${main}"><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
  }
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}
