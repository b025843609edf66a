// The fields of a file of records.

import { fieldNames } from "gridcheck/unstable";
import type { Settings } from "../model/settings";
import type { Fields } from "./protocol";
import type { Reader } from "./reader";
import { type Sample, sample } from "./sample";

const MOST_FIELDS_TRIED = 40;

export function fieldsOf(reader: Reader, settings: Settings): Fields {
  const names = (records: "grids" | "replies" | "plots") => {
    const all = reader
      .open()
      .map((input) => fieldNames(input, records, Number(settings.skip) || 0));
    return [...new Set(all.flat())].filter(Boolean);
  };
  const ofGrids = names("grids");
  if (ofGrids.length > 1) return { names: ofGrids, areRecords: true };
  const ofLog = headerOfLog(reader);
  if (ofLog.length > 0) return { names: ofLog, areRecords: true };
  const others = [names("plots"), names("replies"), ofGrids];
  return { names: others.find(hasWords) ?? others[0] ?? [], areRecords: false };
}

/** The reader finds the header of a CSV file of replies only once it is given one of the names. */
function headerOfLog(reader: Reader): string[] {
  const start = new Uint8Array(4096);
  const length = reader.open()[0]?.read(start);
  const [line = ""] = new TextDecoder().decode(start.subarray(0, length)).split(/[\r\n]/);
  const names = line.split(/[,;\t]/).map((name) => name.replaceAll('"', "").trim());
  const areNames =
    names.length > 1 && names.every((name) => /^(\p{L}[\p{L}\d_. -]*)?$/u.test(name));
  return areNames && textsWithGrids(reader, names).length > 0 ? names.filter(Boolean) : [];
}

/** A sample of each field that has a grid in it, alone or inside text. */
export function textsWithGrids(reader: Reader, names: string[]): Sample[] {
  const tried = names.filter(Boolean).slice(0, MOST_FIELDS_TRIED);
  const samples = tried.map((field) => sample(reader, { extract: "last", field }));
  return samples.filter(({ wellShaped }) => wellShaped > 0);
}

export function hasWords(names: string[]): boolean {
  return names.some((name) => /\p{L}/u.test(name));
}
