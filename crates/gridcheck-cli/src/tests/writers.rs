//! Writes grids in the layouts that the readers know.

use std::io::Write;

pub type Rows = Vec<Vec<usize>>;

pub fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        "utf-8" => text.into(),
        "utf-8-sig" => marked.into(),
        "utf-16" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16-be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "cp1252" => encoding_rs::WINDOWS_1252.encode(text).0.into(),
        other => panic!("no encoding {other}"),
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn npy(descr: &str, fortran: bool, shape: &[usize], data: &[u8]) -> Vec<u8> {
    let (order, shape) =
        (if fortran { "True" } else { "False" }, join(shape, ", ", |size| size.to_string()));
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape},), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn join<T>(items: &[T], between: &str, write: impl Fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(between)
}

fn numbers(row: &[usize], between: &str) -> String {
    join(row, between, usize::to_string)
}

fn packed(row: &[usize]) -> String {
    row.iter().map(|&cell| char::from_digit(cell as u32, 36).unwrap()).collect()
}

fn matrix(rows: &Rows, between: &str) -> String {
    format!("[{}]", join(rows, between, |row| format!("[{}]", numbers(row, between))))
}

/// Every text layout of these grids, by name. A puzzle, where there is one, gives nothing.
pub fn texts(grids: &[Rows]) -> Vec<(&'static str, String)> {
    let order = grids[0].len();
    let each = |between: &str, write: &dyn Fn(&Rows) -> String| join(grids, between, write) + "\n";
    let by_rows = |top: &str, write: &dyn Fn(usize, &[usize]) -> String| {
        each("\n\n", &|rows| {
            top.to_owned()
                + &join(&rows.iter().enumerate().collect::<Vec<_>>(), "\n", |(at, row)| {
                    write(*at, row)
                })
        })
    };
    let columns: Vec<usize> = (0..order).collect();
    let rule = format!("+{}+", "-".repeat(3 * order));
    let mut texts = vec![
        ("spaces", by_rows("", &|_, row| numbers(row, " "))),
        ("aligned", by_rows("", &|_, row| join(row, "", |cell| format!("{cell:>5}")))),
        ("commas", by_rows("", &|_, row| numbers(row, ", "))),
        ("padded", by_rows("", &|_, row| numbers(row, ";") + ";")),
        ("quoted tabs", by_rows("", &|_, row| join(row, "\t", |cell| format!("\"{cell}\"")))),
        ("floats", by_rows("", &|_, row| join(row, " ", |&cell| format!("{:.3e}", cell as f64)))),
        ("titled", by_rows("Grid 7\n", &|_, row| numbers(row, " "))),
        (
            "contest",
            format!(
                "{}\n{}",
                grids.len(),
                by_rows(&format!("{order}\n"), &|_, row| numbers(row, " "))
            ),
        ),
        (
            "framed",
            by_rows(&format!("{rule}\n"), &|_, row| format!("| {} |\n{rule}", numbers(row, " | "))),
        ),
        (
            "pandas",
            by_rows(&format!(",{}\n", numbers(&columns, ",")), &|at, row| {
                format!("{at},{}", numbers(row, ","))
            }),
        ),
        ("printed rows", by_rows("", &|_, row| format!("[{}]", numbers(row, ", ")))),
        ("json lines", each("\n", &|rows| matrix(rows, ", "))),
        ("json list", format!("[{}]", each(",", &|rows| matrix(rows, ",")).trim_end())),
        (
            "pretty json",
            format!("/* all,\n\"of them */[\n{}]", each(",\n", &|rows| matrix(rows, ",\n  "))),
        ),
        (
            "objects",
            each("\n", &|rows| format!("{{\"id\": \"a\\\"[\", 'grid': {}}}", matrix(rows, ","))),
        ),
        ("wrapped", format!("{{\"grids\": [{}], \"n\": 1}}", each(",", &|rows| matrix(rows, ",")))),
    ];
    if (4..36).contains(&order) {
        let (line, blanks) = (|rows: &Rows| packed(&rows.concat()), ".".repeat(order * order));
        texts.extend([
            ("packed rows", by_rows("", &|_, row| packed(row))),
            ("packed lines", each("\n", &line)),
            ("packed words", each("\n", &|rows| join(rows, " ", |row| packed(row)))),
            ("split lines", each("\n", &|rows| numbers(&rows.concat(), ","))),
            ("flat lists", each("\n", &|rows| format!("[{}]", numbers(&rows.concat(), ", ")))),
            ("strings", format!("[{}]", each(",", &|rows| format!("\"{}\"", line(rows))))),
            ("pairs", each("\n", &|rows| format!("{blanks},{}", line(rows)))),
            (
                "records",
                "id;answer;quiz;note\n".to_owned()
                    + &each("\n", &|rows| format!("k1;{};\"{blanks}\";", line(rows))),
            ),
            (
                "notes that span lines",
                "note,grid\n".to_owned()
                    + &each("\n", &|rows| format!("\"a,\n\"\"b\"\"\n#\",{}", line(rows))),
            ),
        ]);
    }
    texts
}

/// The same grids as `.npy` files of several types and orders.
pub fn arrays(grids: &[Rows]) -> Vec<Vec<u8>> {
    let (count, order) = (grids.len(), grids[0].len());
    let cells = grids.concat().concat();
    let turned: Vec<usize> = (0..cells.len())
        .map(|at| grids[at % count][at / count % order][at / count / order])
        .collect();
    let bytes = |cells: &[usize], write: &dyn Fn(usize) -> Vec<u8>| {
        cells.iter().flat_map(|&cell| write(cell)).collect::<Vec<u8>>()
    };
    let shape = [count, order, order];
    let mut arrays = vec![
        npy("|u1", false, &shape, &bytes(&cells, &|cell| vec![cell as u8])),
        npy("<i8", false, &shape, &bytes(&cells, &|cell| (cell as i64).to_le_bytes().into())),
        npy(">i2", true, &shape, &bytes(&turned, &|cell| (cell as i16).to_be_bytes().into())),
        npy("<f4", false, &shape, &bytes(&cells, &|cell| (cell as f32).to_le_bytes().into())),
        npy(
            "<f2",
            false,
            &shape,
            &bytes(&cells, &|cell| half::f16::from_f32(cell as f32).to_le_bytes().into()),
        ),
    ];
    if order >= 4 {
        arrays.push(npy(
            ">f8",
            false,
            &[count, order * order],
            &bytes(&cells, &|cell| (cell as f64).to_be_bytes().into()),
        ));
    }
    arrays
}
