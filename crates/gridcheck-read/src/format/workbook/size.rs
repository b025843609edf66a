//! Refuses a workbook that would take too much memory, before `calamine` opens it.

use std::io::{self, BufReader, Read, Seek};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

pub const MOST_FILE_MIB: usize = 32;
/// What the parts of a zip file may unpack to: its sheets, which are streamed, and all the rest.
const MOST_SHEETS_MIB: u64 = 128;
const MOST_OTHERS_MIB: u64 = 48;
pub const MOST_TEXT_MIB: usize = 32;
/// `calamine` holds every sheet of an xls or ods file at once, with its empty cells.
pub const MOST_HELD_CELLS: u64 = 1 << 21;

pub fn too_large(how: &str) -> String {
    format!("the workbook {how}, which is past the limit; export the sheet as CSV")
}

pub fn too_many_cells() -> String {
    too_large(&format!("spans more than {MOST_HELD_CELLS} cells"))
}

/// A zip file may state any size for a part, so each is unpacked and measured.
pub fn check_zip(
    zip: &mut ZipArchive<impl Read + Seek>,
    damaged: fn(io::Error) -> String,
) -> Result<(), String> {
    let mut left = [MOST_OTHERS_MIB << 20, MOST_SHEETS_MIB << 20];
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|error| damaged(error.into()))?;
        let name = part.name_raw().to_ascii_lowercase();
        let is_sheet = name.starts_with(b"xl/worksheets/") || name == b"content.xml";
        let left = &mut left[usize::from(is_sheet)];
        let size = io::copy(&mut part.take(*left + 1), &mut io::sink()).map_err(damaged)?;
        let most = if is_sheet { MOST_SHEETS_MIB } else { MOST_OTHERS_MIB };
        let refusal = || too_large(&format!("unpacks to more than {most} MiB"));
        *left = left.checked_sub(size).ok_or_else(refusal)?;
    }
    zip.by_name("content.xml").map_or(Ok(()), check_ods)
}

/// In an ods file, a few bytes can repeat a row or a cell a million times.
fn check_ods(content: impl Read) -> Result<(), String> {
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    // The current row and cell end before these, and stand for so many.
    let ([mut row, mut column], [mut rows, mut columns]) = ([0u64; 2], [1u64; 2]);
    let (mut height, mut width, mut earlier_cells, mut text) = (0u64, 0u64, 0u64, 0u64);
    loop {
        buffer.clear();
        let mut added_text = 0;
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => match tag.local_name().as_ref() {
                "table" => {
                    earlier_cells += height * width;
                    (row, height, width) = (0, 0, 0);
                }
                "table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    (row, column) = (row + rows, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    columns = count(&tag, "table:number-columns-repeated");
                    column += columns;
                    let is_value =
                        |name: &str| name.starts_with("office:") || name == "table:formula";
                    let values = tag.attributes().flatten().filter(|at| is_value(at.key.as_ref()));
                    added_text = values.map(|value| 1 + value.value.len() as u64).sum();
                }
                "s" => added_text = count(&tag, "text:c"),
                _ => {}
            },
            Ok(Event::Text(piece)) if column > 0 => added_text = piece.trim().len() as u64,
            Ok(Event::End(tag)) if tag.local_name().as_ref() == "table-row" => column = 0,
            // `calamine` reports damage.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        if added_text > 0 {
            (height, width) = (row, width.max(column));
            text = text.saturating_add(added_text.saturating_mul(rows * columns));
        }
        if earlier_cells.saturating_add(height.saturating_mul(width)) > MOST_HELD_CELLS {
            return Err(too_many_cells());
        }
        if text > (MOST_TEXT_MIB as u64) << 20 {
            return Err(too_large(&format!("has more than {MOST_TEXT_MIB} MiB of text")));
        }
    }
}

fn count(tag: &BytesStart, name: &str) -> u64 {
    let value = tag.try_get_attribute(name).ok().flatten();
    // What cannot be read as a small number may be any.
    value.map_or(1, |value| value.value.parse::<u32>().map_or(1 << 31, u64::from).clamp(1, 1 << 31))
}
