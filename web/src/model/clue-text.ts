// The text of the clues, piece by piece. Drawing a clue edits this text, so both views agree.

export interface Piece {
  /** One clue as it is written, or what someone has typed of it so far. */
  written: string;
  /** The comment at the end of its line. */
  note: string;
}

/** Comments that say how to draw a clue on two neighbours, which may be a dot or a cage. */
export const NOTES = { dot: "dot", cage: "cage" };

export function piecesOf(text = ""): Piece[] {
  return text.split("\n").flatMap((line) => {
    const [body = "", ...comment] = line.split("#");
    const all = body.split(";").map((piece) => piece.trim());
    return all.filter(Boolean).map((written) => ({ written, note: comment.join("#").trim() }));
  });
}

export function withLine(text: string | undefined, line: string): string {
  return `${text?.trim() ? `${text.trimEnd()}\n` : ""}${line}\n`;
}

/** The rest of the piece's line stays, and so does a comment that someone wrote. */
export function withoutPiece(text: string | undefined, written: string): string {
  const lines = (text ?? "").split("\n");
  const at = lines.findIndex((line) => piecesOf(line).some((own) => own.written === written));
  if (at < 0) return text ?? "";
  const pieces = piecesOf(lines[at]);
  const others = pieces.map((piece) => piece.written).filter((own) => own !== written);
  const note = pieces[0]?.note ?? "";
  const keepsNote = note !== "" && (others.length > 0 || !Object.values(NOTES).includes(note));
  const rest = `${others.join("; ")}${keepsNote ? ` # ${note}` : ""}`.trim();
  return lines.toSpliced(at, 1, ...(rest ? [rest] : [])).join("\n");
}
