//! Exit 0 is a proof: it covers every cell, whatever the layout.

use std::collections::HashSet;

use fastrand::Rng;

use super::{verdicts, workbooks};

type Table = Vec<Vec<String>>;

fn lines(table: &Table, write: impl Fn(usize, &[String]) -> String) -> String {
    table.iter().enumerate().map(|(index, row)| write(index, row) + "\n").collect()
}

fn split(table: &Table, between: &str) -> String {
    lines(table, |_, row| row.join(between))
}

/// A cell of JSON, in quotes unless it is a number or a null.
fn literal(cell: &String) -> String {
    let is_bare = cell.parse::<i32>().is_ok() || ["null", "None", "NaN"].contains(&&**cell);
    if is_bare { cell.clone() } else { serde_json::to_string(cell).unwrap() }
}

fn list(row: &[String]) -> String {
    format!("[{}]", Vec::from_iter(row.iter().map(literal)).join(", "))
}

fn matrix(table: &Table) -> String {
    format!("[{}]", Vec::from_iter(table.iter().map(|row| list(row))).join(", "))
}

fn field(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// One grid with nothing around its cells, and the flag that each layout needs.
fn bare_layouts(table: &Table) -> Vec<(&'static str, Vec<u8>)> {
    let escaped = split(table, "\u{1}").replace('&', "&amp;").replace('<', "&lt;");
    let sheet = workbooks::cells_split_by('\u{1}', b'B', 2, &escaped);
    let texts = [
        ("", split(table, " ")),
        ("", split(table, ",")),
        ("", split(table, ";")),
        ("", split(table, "\t")),
        ("", format!("Spring trial of this year\n\n{}", split(table, ","))),
        ("", lines(table, |_, row| format!("| {} |", row.join(" | ")))),
        ("", lines(table, |_, row| list(row))),
        ("", matrix(table)),
        ("", format!("{{\"id\": 7, \"grid\": {}}}", matrix(table))),
        ("--extract", format!("So we have m = {} in the end.", matrix(table))),
        ("--extract", format!("Here it is:\n\n{}", split(table, " "))),
        ("--extract", format!("Here it is:\n\n{}", split(table, ","))),
    ];
    let sheet = ("", workbooks::xlsx(&[("S", sheet)]));
    texts.into_iter().map(|(flag, text)| (flag, text.into_bytes())).chain([sheet]).collect()
}

/// Rows of a cyclic square of the numbers from `first`, shuffled.
fn valid(rng: &mut Rng, rows: usize, order: usize, first: usize) -> Vec<Vec<usize>> {
    let mut shuffled = || {
        let mut places = Vec::from_iter(0..order);
        rng.shuffle(&mut places);
        places
    };
    let (down, across) = (shuffled(), shuffled());
    let row = |row: usize| {
        across.iter().map(|column| (down[row % order] + column) % order + first).collect()
    };
    (0..rows).map(row).collect()
}

fn written(cells: &[Vec<usize>], write: impl Fn(usize) -> String) -> Table {
    cells.iter().map(|row| row.iter().map(|&cell| write(cell)).collect()).collect()
}

/// The textbook check, for the flags of the test below.
fn reference(cells: &[Vec<usize>], flags: &str) -> bool {
    let (width, allows_blanks) = (cells[0].len(), flags.contains("--partial"));
    let symbols: HashSet<usize> = match flags {
        _ if flags.contains("any") => cells[0].iter().copied().collect(),
        _ if flags.contains("0..") => (0..width).collect(),
        _ => (1..=width).collect(),
    };
    let count = |line: &[usize], symbol: &usize| line.iter().filter(|&cell| cell == symbol).count();
    let is_even = |line: &[usize]| {
        let counts = || symbols.iter().map(|symbol| count(line, symbol));
        line.iter().all(|cell| symbols.contains(cell) || allows_blanks && *cell == 0)
            && counts().max()
                <= counts().min().map(|least| if allows_blanks { 1 } else { least + 1 })
    };
    let column = |column: usize| Vec::from_iter(cells.iter().map(|row| row[column]));
    symbols.len() == width
        && cells.iter().all(|row| is_even(row))
        && (0..width).all(|place| is_even(&column(place)))
}

#[test]
fn a_table_of_numbers_is_checked_whole() {
    const FLAGS: [&str; 9] = [
        "",
        "--partial",
        "--symbols 0..",
        "--symbols any",
        "--order N",
        "--partial --order N",
        "--rectangle",
        "--rectangle --symbols any",
        "--rectangle --symbols 0..",
    ];
    let (mut rng, mut passed) = (Rng::with_seed(71), 0);
    for flags in FLAGS.into_iter().cycle().take(360) {
        let width = rng.usize(2..6);
        let height = if flags.contains("rectangle") { rng.usize(2..8) } else { width };
        // A valid grid inside edges that count, or repeat, is what a guess would take for margins.
        let [top, left] = [(); 2].map(|()| usize::from(width > 2 && height > 2 && rng.bool()));
        let first = usize::from(!flags.contains("0.."));
        let mut cells = valid(&mut rng, height - top, width - left, first);
        let [(start, step), (top_start, top_step)] =
            [(); 2].map(|()| ([0, 1, 7][rng.usize(..3)], usize::from(rng.u8(..4) > 0)));
        for (index, row) in cells.iter_mut().enumerate().filter(|_| left == 1) {
            row.insert(0, start + step * (index + top));
        }
        if top == 1 {
            cells.insert(0, (0..width).map(|index| top_start + top_step * index).collect());
        }
        let expected = if reference(&cells, flags) { "V" } else { "I" };
        passed += usize::from(expected == "V");
        for (flag, input) in bare_layouts(&written(&cells, |cell| cell.to_string())) {
            if flag == "--extract" && flags.contains("rectangle") {
                continue;
            }
            let flags = format!("{flag} {}", flags.replace('N', &width.to_string()));
            let ran = verdicts(&flags, &input);
            assert_eq!(
                ran.letters(),
                expected,
                "{flags} on {cells:?} as {}{ran:?}",
                String::from_utf8_lossy(&input)
            );
        }
    }
    assert!((60..300).contains(&passed), "{passed}");
}

/// Text that is neither a symbol nor, unless `may_be_blank`, a blank.
fn spoiler(rng: &mut Rng, may_be_blank: bool) -> String {
    const TEXTS: [&str; 30] = [
        "x",
        "timeout",
        "No solution",
        "about 77",
        "-",
        "?",
        "-1",
        "99",
        "1.5",
        "1e99",
        "true",
        "#REF!",
        "#N/A",
        "#x",
        "#1",
        "%x",
        "//x",
        "[]",
        "{}",
        "[1]",
        "\"",
        "'",
        "=",
        "é",
        "Row 1",
        "id",
        "puzzle",
        "---",
        "<b>",
        "2020-01-02",
    ];
    const BLANKS: [&str; 8] = ["", ".", "_", "null", "NA", "NaN", "nan", "<NA>"];
    match rng.usize(..8) {
        0 => (0..rng.usize(2..9)).map(|_| rng.char('g'..='z')).collect(),
        1 if may_be_blank => BLANKS[rng.usize(..BLANKS.len())].into(),
        _ => TEXTS[rng.usize(..TEXTS.len())].into(),
    }
}

fn spoiled(rng: &mut Rng, table: &Table, text: &str) -> Table {
    let mut table = table.clone();
    // The edges are where a cell could pass for something else.
    let mut place = |len: usize| [0, len - 1, rng.usize(..len)][rng.usize(..3)];
    let (row, column) = (place(table.len()), place(table[0].len()));
    table[row][column] = text.into();
    table
}

/// Every layout of one grid, with margins too.
fn layouts(table: &Table) -> Vec<(&'static str, Vec<u8>)> {
    let header = |corner: &str, name: fn(usize) -> String| {
        Vec::from_iter(std::iter::once(corner.into()).chain((0..table[0].len()).map(name)))
            .join(",")
    };
    let labelled = |name: fn(usize) -> String| {
        lines(table, |index, row| format!("{},{}", name(index), row.join(",")))
    };
    let plots = table.iter().enumerate().flat_map(|(row, cells)| {
        cells
            .iter()
            .enumerate()
            .map(move |(column, cell)| format!("{},{row},{column}\n", field(cell)))
    });
    let texts = [
        ("", format!("{}\n{}", &header("", |k| format!("day{k}"))[1..], split(table, ","))),
        ("", format!("{}\n{}", header("", |k| format!("day{k}")), labelled(|k| format!("cow{k}")))),
        (
            "",
            format!("{}\n{}", header("Cow", |k| format!("day{k}")), labelled(|k| format!("#{k}"))),
        ),
        ("--long row,col,trt", format!("trt,row,col\n{}", String::from_iter(plots))),
    ];
    bare_layouts(table)
        .into_iter()
        .chain(texts.map(|(flag, text)| (flag, text.into_bytes())))
        .collect()
}

#[test]
fn a_spoiled_cell_cannot_pass() {
    const FLAGS: [&str; 8] = [
        "",
        "--partial",
        "--symbols 0..",
        "--symbols any",
        "--symbols LIST",
        "--rectangle",
        "--rectangle --symbols any",
        "--rectangle --symbols LIST",
    ];
    const MARKUP: [&str; 8] = ["\"", "'", "[]", "{}", "<b>", "=", "---", "Row 1"];
    let mut rng = Rng::with_seed(72);
    for flags in FLAGS.into_iter().cycle().take(400) {
        let order = rng.usize(3..6);
        let rows = if flags.contains("rectangle") { rng.usize(3..8) } else { order };
        let has_letters = flags.contains("LIST") || flags.contains("any");
        let symbol = |cell: usize| {
            if has_letters { char::from(b'@' + cell as u8).into() } else { cell.to_string() }
        };
        let table =
            written(&valid(&mut rng, rows, order, usize::from(!flags.contains("0.."))), symbol);
        let flags = flags.replace("LIST", &Vec::from_iter((1..=order).map(symbol)).join(","));
        let text = spoiler(&mut rng, !flags.contains("--partial"));
        let pairs = layouts(&table).into_iter().zip(layouts(&spoiled(&mut rng, &table, &text)));
        for ((flag, clean), (_, input)) in pairs {
            if flag == "--extract" && flags.contains("rectangle") {
                continue;
            }
            let (flags, shown) = (format!("{flag} {flags}"), String::from_utf8_lossy(&input));
            let ran = verdicts(&flags, &clean);
            assert_eq!(ran.status, 0, "{flags} on {}{ran:?}", String::from_utf8_lossy(&clean));
            let ran = verdicts(&flags, &input);
            // A rectangle's first row may have turned into a comment, which is then quoted.
            let is_comment = flags.contains("rectangle") && ran.err.contains("1 comment (line");
            // Free text has markup, and a cell with nothing else in it is a blank.
            let is_blank = flags == "--extract --partial" && MARKUP.contains(&&*text);
            assert!(
                ran.status != 0 || is_blank || is_comment && text.starts_with(['#', '%', '/']),
                "{flags} on {shown}{ran:?}"
            );
        }
    }
}

/// A puzzle and its answer as one record of each layout, with what stands above and below the records.
fn records(puzzle: &Table, answer: &Table) -> Vec<(&'static str, [String; 3])> {
    let [packed_puzzle, packed] = [puzzle, answer].map(|table| table.concat().concat());
    let [quoted_puzzle, quoted] =
        [&packed_puzzle, &packed].map(|text| serde_json::to_string(text).unwrap());
    let (puzzle_field, answer_field) = (field(&packed_puzzle), field(&packed));
    let (matrices, flat) = ([puzzle, answer].map(matrix), list(&puzzle.concat()));
    let prompt = serde_json::to_string(&format!("Solve this:\n{}", split(puzzle, " "))).unwrap();
    let with = |above: &str, record: String, below: &str| [above.into(), record, below.into()];
    vec![
        ("", with("puzzle,solution\n", format!("{puzzle_field},{answer_field}\n"), "")),
        ("", with("id;answer;Quizzes\n", format!("#7;{answer_field};{puzzle_field}\n"), "")),
        ("", with("", format!("{{\"question\": {quoted_puzzle}, \"solution\": {quoted}}}\n"), "")),
        (
            "",
            with(
                "",
                format!("{{\"board\": {}, \"solution\": {}}}\n", matrices[0], matrices[1]),
                "",
            ),
        ),
        (
            "",
            with("{\"data\": [\n", format!("{{\"puzzle\": {flat}, \"grid\": {quoted}}},\n"), "]}"),
        ),
        ("--field 2 --givens 1", with("", format!("{puzzle_field}\t{answer_field}\n"), "")),
        (
            "--extract --field a --givens p",
            with("", format!("{{\"p\": {prompt}, \"a\": {quoted}}}\n"), ""),
        ),
    ]
}

#[test]
fn a_spoiled_given_or_record_cannot_pass() {
    let mut rng = Rng::with_seed(73);
    for round in 0..240 {
        let order = [4, 6, 9][round % 3];
        let answer = written(&valid(&mut rng, order, order, 1), |cell| cell.to_string());
        let mut puzzle = answer.clone();
        puzzle.iter_mut().flatten().skip(1).step_by(3).for_each(|cell| *cell = ".".into());
        let (text, count) = (spoiler(&mut rng, false), rng.usize(1..4));
        let whole = vec![vec![text.clone()]];
        let kind = round / 3 % 4;
        let bad = match kind {
            0 => records(&spoiled(&mut rng, &puzzle, &text), &answer),
            1 => records(&puzzle, &spoiled(&mut rng, &answer, &text)),
            2 => records(&whole, &answer),
            _ => records(&puzzle, &whole),
        };
        for ((flags, [above, good, below]), (_, [_, bad, _])) in
            records(&puzzle, &answer).into_iter().zip(bad)
        {
            let mut all = vec![good; count];
            let clean = format!("{above}{}{below}", all.concat());
            assert_eq!(verdicts(flags, clean.as_bytes()).letters(), "V".repeat(count), "{clean}");
            all[rng.usize(..count)] = bad;
            let input = format!("{above}{}{below}", all.concat());
            let ran = verdicts(flags, input.as_bytes());
            // A field that only ever holds a short number is the puzzle's number, and no puzzle.
            let is_id = kind == 2 && count == 1 && ["-1", "99", "1.5"].contains(&&*text);
            assert!(ran.status != 0 || is_id, "{flags} on {input}{ran:?}");
        }
    }
}
