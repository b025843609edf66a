//! Workbooks: sheets as sources, places as addresses, and sizes that must be refused.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{run, verdicts};

/// One sheet, "Plan", with a Latin square of order 3 in B2:D4.
const XLS: &[u8] = include_bytes!("plan.xls");

/// A sheet of this name is written as hidden.
const HIDDEN: &str = "Hidden";

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let method = match &**name {
            "mimetype" => zip::CompressionMethod::Stored,
            _ => zip::CompressionMethod::Deflated,
        };
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Cells of xlsx, from a table whose first cell is in this column and row.
fn cells(left: u8, top: usize, table: &str) -> String {
    cells_split_by(';', left, top, table)
}

pub fn cells_split_by(between: char, left: u8, top: usize, table: &str) -> String {
    let cell = |row: usize, (column, text): (u8, &str)| {
        let address = format!("{}{row}", char::from(column));
        match text.parse::<f64>() {
            _ if text.is_empty() => String::new(),
            Ok(number) if number.is_finite() => format!("<c r='{address}'><v>{text}</v></c>"),
            _ => format!("<c r='{address}' t='inlineStr'><is><t>{text}</t></is></c>"),
        }
    };
    let row = |(row, line): (usize, &str)| {
        let cells = String::from_iter((left..).zip(line.split(between)).map(|own| cell(row, own)));
        format!("<row r='{row}'>{cells}</row>")
    };
    (top..).zip(table.lines()).map(row).collect()
}

pub fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    xlsx_with(sheets, "")
}

fn xlsx_with(sheets: &[(&str, String)], settings: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        let path = format!("worksheets/sheet{id}.xml");
        let state = if *name == HIDDEN { "hidden" } else { "visible" };
        list += &format!("<sheet name='{name}' sheetId='{id}' state='{state}' r:id='r{id}'/>");
        links += &format!("<Relationship Id='r{id}' Type='{TYPES}/worksheet' Target='{path}'/>");
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{path}"), sheet));
    }
    let root =
        format!("<Relationship Id='r' Type='{TYPES}/officeDocument' Target='xl/workbook.xml'/>");
    let book = format!("<workbook xmlns:r='{TYPES}'><sheets>{list}</sheets>{settings}</workbook>");
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), book),
    ]);
    zip(&parts)
}

/// A Latin square of order 2, and then these rows.
fn ods(more_rows: &str) -> Vec<u8> {
    let cell = |n| format!("<table:table-cell office:value-type='float' office:value='{n}'/>");
    let row = |a, b| format!("<table:table-row>{}{}</table:table-row>", cell(a), cell(b));
    let table = format!(
        "<table:table table:name='One'>{}{}{more_rows}</table:table>",
        row(1, 2),
        row(2, 1)
    );
    zip(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), format!("<office:spreadsheet>{table}</office:spreadsheet>")),
    ])
}

#[test]
fn each_sheet_with_cells_is_a_source() {
    let labelled = "Spring, 2nd try\n\n;east;west\nnorth;1;2\nsouth;1;2";
    let book = xlsx(&[
        ("Good", cells(b'A', 1, "1;2\n2;1\n\n2.0;1\n1;2")),
        ("Empty", String::new()),
        ("Bad one", cells(b'C', 4, labelled)),
    ]);
    let objects = run("--output json", &book, 2).objects();
    let places = objects.iter().map(|object| format!("{} {}", object["source"], object["line"]));
    assert_eq!(Vec::from_iter(places), [r#""-[Good]" 1"#, r#""-[Good]" 4"#, r#""-[Bad one]" 7"#]);
    assert_eq!(objects[2]["violations"][0]["addresses"], serde_json::json!(["D7", "D8"]));
    assert!(run("", &book, 2).out.contains("column E repeats 2 in E7 and E8"));
    assert_eq!(verdicts("--sheet good", &book).letters(), "VV");
    for (flags, says) in
        [("--sheet Other", "Bad one"), ("--sheet Empty", "no cells"), ("--output valid", "split")]
    {
        let ran = run(flags, &book, 2);
        assert!(ran.status == 2 && ran.err.contains(says), "{ran:?}");
    }
    assert_eq!(verdicts("--sheet Good", b"1 2\n2 1\n").status, 2);
}

#[test]
fn a_range_keeps_its_empty_edges_and_drops_the_rest() {
    let book = xlsx(&[("S", cells(b'A', 1, "note\n\n;;1;2;;total\n;;3"))]);
    assert_eq!(verdicts("--partial --range B2:D4 --order 3", &book).letters(), "V");
    let ran = run("--range B2:D4 --partial --require anti-king --symbols 2..", &book, 2);
    assert!(ran.out.contains("C3 holds 1"), "{ran:?}");
}

#[test]
fn sheets_hold_records_and_field_books_too() {
    let records = cells(b'B', 2, "id;grid\nfirst;4213 1342 2134 3421\nsecond;4213 1342 2134 3412");
    assert_eq!(verdicts("", &xlsx(&[("S", records)])).letters(), "VI");
    let plots =
        cells(b'A', 1, "Trial\nrow;col;trt\n1;1;dry, cold\n1;2;wet\n2;1;wet\n2;2;dry, cold");
    assert_eq!(verdicts("--long row,col,trt --symbols any", &xlsx(&[("S", plots)])).letters(), "V");
    let reply = cells(b'A', 1, "id;reply\n1;Here:~1 2~2 1\n2;No idea").replace('~', "&#10;");
    let objects = run("--extract --field reply --output json", &xlsx(&[("S", reply)]), 2).objects();
    assert_eq!((&objects[0]["kind"], &objects[1]["line"]), (&"valid".into(), &3.into()));
}

#[test]
fn a_hidden_sheet_is_read_only_when_it_is_named() {
    let (good, bad) = (cells(b'A', 1, "1;2\n2;1"), cells(b'A', 1, "1;2\n1;2"));
    let book = xlsx(&[("Plan", good.clone()), (HIDDEN, bad)]);
    let ran = verdicts("", &book);
    assert!(ran.letters() == "V" && ran.err.contains(HIDDEN), "{ran:?}");
    assert_eq!(verdicts("--sheet Hidden", &book).letters(), "I");
    let ran = verdicts("", &xlsx(&[("Plan", good), ("Notes", cells(b'A', 1, "Sown in May"))]));
    assert!(ran.status == 2 && ran.err.contains("--sheet"), "{ran:?}");
}

#[test]
fn a_cell_means_what_the_spreadsheet_shows() {
    let with_last = |cell: &str| {
        let row = format!("<row r='2'><c r='A2'><v>2</v></c><c r='B2'{cell}</c></row>");
        xlsx(&[("S", cells(b'A', 1, "1;2") + &row)])
    };
    for (cell, letter, says) in [
        ("><f>A1</f><v>1</v>", "V", ""),
        ("><v>1.0000000000000002</v>", "V", ""),
        ("><v>1.0000000000001</v>", "I", "1.0000000000001"),
        (" t='e'><v>#REF!</v>", "I", "#REF!"),
        (" t='d'><v>1900-01-01</v>", "I", "1900-01-01"),
        ("><f>A1</f>", "E", "B2 is a formula"),
        ("><v>4213134221343421</v>", "E", "B2 is a number too long"),
    ] {
        let book = with_last(cell);
        assert_eq!(verdicts("--partial", &book).letters(), letter, "{cell}");
        let ran = run("--partial", &book, 2);
        assert!(format!("{}{}", ran.out, ran.err).contains(says), "{ran:?}");
    }
}

#[test]
fn the_zero_of_a_formula_that_was_never_computed_is_no_blank() {
    let row = "<row r='2'><c r='A2'><v>2</v></c><c r='B2'><f>A2</f><v>0</v></c></row>";
    for (settings, letter) in [
        (r#"<calcPr calcId="124519" fullCalcOnLoad="1"/>"#, "E"),
        (r#"<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>"#, "E"),
        ("<calcPr calcOnSave='false'></calcPr>", "E"),
        (r#"<calcPr calcId="191029" calcMode="manual"/>"#, "V"),
        ("", "V"),
    ] {
        let book = xlsx_with(&[("S", cells(b'A', 1, "1;2") + row)], settings);
        assert_eq!(verdicts("--partial", &book).letters(), letter, "{settings}");
    }
}

#[test]
fn workbooks_that_cannot_be_read_are_named() {
    let binary = zip(&[("xl/workbook.bin".into(), String::new())]);
    let mut encrypted = b"\xd0\xcf\x11\xe0".to_vec();
    encrypted.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    for (book, says) in [(binary, "xlsb"), (encrypted, "encrypted")] {
        let ran = verdicts("", &book);
        assert!(ran.status == 2 && ran.err.contains(says), "{ran:?}");
    }
}

#[test]
fn the_older_formats_read_alike() {
    assert_eq!(verdicts("", XLS).letters(), "V");
    assert!(run("--diagonals", XLS, 2).out.contains("D2, C3 and B4"));
    let padding = "<table:table-row table:number-rows-repeated='1048000'>\
                   <table:table-cell table:number-columns-repeated='16384'/></table:table-row>";
    assert_eq!(verdicts("", &ods(padding)).letters(), "V");
}

#[test]
fn a_small_file_that_stands_for_a_huge_sheet_is_refused() {
    let far = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
    let far = xlsx(&[("S", cells(b'A', 1, "1;2\n2;1") + far)]);
    assert_eq!(verdicts("--range A1:B2", &far).letters(), "V");
    let repeated = |rows: u32, columns: u32, text: &str| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell \
             table:number-columns-repeated='{columns}' office:value-type='string'>\
             <text:p>{text}</text:p></table:table-cell></table:table-row>"
        ))
    };
    let packed = zip(&[("xl/workbook.xml".into(), " ".repeat(49 << 20))]);
    for book in [far, repeated(1_000_000, 90, "1"), repeated(1000, 1000, &"x".repeat(999)), packed]
    {
        let ran = verdicts("", &book);
        assert!(ran.status == 2 && ran.err.contains("past the limit"), "{ran:?}");
    }
}

#[test]
fn damage_is_never_a_panic_or_a_pass() {
    let mut rng = fastrand::Rng::with_seed(3);
    let wrong = xlsx(&[("S", cells(b'A', 1, "1;2\n1;2"))]);
    for (flags, book) in [("", &wrong[..]), ("--diagonals", XLS), ("--diagonals", &ods(""))] {
        for _ in 0..150 {
            let mut damaged = book.to_vec();
            damaged[rng.usize(8..book.len())] = rng.u8(..);
            damaged.truncate(if rng.u8(..4) == 0 { rng.usize(8..book.len()) } else { book.len() });
            assert_ne!(verdicts(flags, &damaged).status, 0);
        }
    }
}
