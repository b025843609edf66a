//! Seeded grids and near misses, written in every layout, give the same verdicts and cells.

use fastrand::Rng;
use gridcheck::{Checker, Rule};
use serde_json::{Value, json};

use super::writers::{self, Rows};
use super::{run, sorted, verdicts, violations};

fn near_miss(order: usize, may_stray: bool, rng: &mut Rng) -> Rows {
    let [rows, columns] = [(); 2].map(|()| {
        let mut lines: Vec<usize> = (0..order).collect();
        rng.shuffle(&mut lines);
        lines
    });
    let mut grid: Rows = rows
        .iter()
        .map(|row| columns.iter().map(|column| (row + column) % order + 1).collect())
        .collect();
    let [a, b, c] = [(); 3].map(|()| rng.usize(..order));
    match rng.usize(..6) {
        0 => grid[a].swap(b, c),
        1 => (grid[a][c], grid[b][c]) = (grid[b][c], grid[a][c]),
        2 if may_stray => grid[a][b] = [0, order + 1][c % 2],
        _ => {}
    }
    grid
}

/// What the library says of the grid.
fn expected(grid: &Rows) -> Vec<Value> {
    let (checker, cells) = (Checker::latin(grid.len()).unwrap(), grid.concat());
    let pairs = checker.violations(&cells).map(|violation| {
        let cells: Vec<_> =
            violation.cells().iter().map(|(row, column)| [row + 1, column + 1]).collect();
        let rule = match violation.rule() {
            Rule::Blank => "blank",
            Rule::Symbol => "symbol",
            _ => "duplicate",
        };
        json!([rule, cells])
    });
    sorted(pairs.collect())
}

#[test]
fn every_layout_gives_the_same_violations() {
    let mut rng = Rng::with_seed(21);
    for (order, count) in [
        (2, 5),
        (3, 1),
        (3, 40),
        (4, 1),
        (4, 150),
        (6, 7),
        (9, 1),
        (9, 70),
        (12, 3),
        (16, 5),
        (25, 2),
        (70, 2),
    ] {
        let grids: Vec<Rows> =
            (0..count).map(|index| near_miss(order, index % 3 == 2, &mut rng)).collect();
        let wanted: Vec<_> = grids.iter().map(expected).collect();
        let texts = writers::texts(&grids).into_iter().map(|(name, text)| {
            let text = text.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
            let encoding = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"][rng.usize(..5)];
            let bytes = writers::encode(if rng.bool() { text.trim_end() } else { &text }, encoding);
            (name, if rng.usize(..4) == 0 { writers::gzip(&bytes) } else { bytes })
        });
        for (name, bytes) in
            texts.chain(writers::arrays(&grids).into_iter().map(|bytes| ("npy", bytes)))
        {
            let ran = run("--output json", &bytes, 4);
            let found: Vec<_> = ran.objects().iter().map(violations).collect();
            assert!(
                found == wanted && ran.status < 2,
                "{count} of order {order} as {name}: {}",
                ran.err
            );
        }
    }
}

#[test]
fn a_grid_that_is_cut_short_never_passes() {
    let whole = vec![vec![4, 2, 1, 3], vec![1, 3, 4, 2], vec![2, 1, 3, 4], vec![3, 4, 2, 1]];
    let mut other = whole.clone();
    other[3][3] = 2;
    for ((name, text), (_, other)) in
        writers::texts(&[whole]).into_iter().zip(writers::texts(&[other]))
    {
        let last_cell = text.bytes().zip(other.bytes()).position(|(a, b)| a != b).unwrap();
        assert_eq!(verdicts("", text.as_bytes()).status, 0, "{name}");
        for len in 0..=last_cell {
            assert_ne!(verdicts("", &text.as_bytes()[..len]).status, 0, "{name} cut to {len}");
        }
    }
}

#[test]
fn numbers_of_every_length_read_alike_on_both_paths() {
    let mut rng = Rng::with_seed(22);
    for first in ["1", "0"] {
        for between in [" ", ",", ", ", "\t", "  "] {
            let longest = |rng: &mut Rng| [1, 2, 4, 5, 9][rng.usize(..5)];
            let mut row = |digits: usize| {
                let cell = |_| match rng.usize(..60) {
                    0 => ".".into(),
                    _ => (0..rng.usize(1..=digits)).map(|_| rng.digit(10)).collect::<String>(),
                };
                (0..40).map(cell).collect::<Vec<_>>().join(between)
            };
            let mut lengths = Rng::with_seed(23);
            let text: String = (0..40).map(|_| row(longest(&mut lengths)) + "\n").collect();
            // `run` compares the paths, and with `--all` the output names every stray value.
            let ran = run(
                &format!("--all --format rows --symbols {first}.. --output json"),
                text.as_bytes(),
                2,
            );
            assert!(violations(&ran.objects()[0]).len() > 500);
        }
    }
}

#[test]
fn one_odd_cell_anywhere_in_a_long_row_is_noticed() {
    const ORDER: usize = 600;
    const ODD: [&str; 11] = ["", ".", "0", "-7", "7.5", "7.0", "7x", "x", "9999", "10007", "00007"];
    let mut rng = Rng::with_seed(27);
    for (between, [open, close]) in [(",", ["", ""]), (" ", ["", ""]), (", ", ["[", "],"])] {
        let (mut text, mut odd_cells) = (String::from(open), Vec::new());
        for row in 0..ORDER {
            let mut cells = Vec::from_iter((0..ORDER).map(|k| ((row + k) % ORDER + 1).to_string()));
            let column = rng.usize(1..ORDER - 1);
            // Only commas in a table can enclose an empty cell.
            match ODD[rng.usize(usize::from(between != ",")..ODD.len())] {
                "7.0" => cells[column] += ".0",
                "00007" => cells[column].insert_str(0, "0000"),
                odd => {
                    cells[column] = odd.into();
                    odd_cells.push(json!([row + 1, column + 1]));
                }
            }
            text += &format!("{open}{}{close}\n", cells.join(between));
        }
        text += close.trim_end_matches(',');
        let found = violations(&run("--all --output json", text.as_bytes(), 2).objects()[0]);
        let found = found.iter().flat_map(|violation| violation[1].as_array().unwrap().clone());
        assert_eq!(sorted(found.collect()), sorted(odd_cells), "{between:?}");
    }
}

/// Squares that are spaced alike are compared with the first and taken many at once.
#[test]
fn any_changed_byte_among_like_squares_reads_alike_on_both_paths() {
    let mut rng = Rng::with_seed(28);
    let grids: Vec<Rows> = (0..12).map(|_| near_miss(5, false, &mut rng)).collect();
    for (name, text) in writers::texts(&grids) {
        if !["spaces", "json lines"].contains(&name) {
            continue;
        }
        let clean = run("--output json", text.as_bytes(), 1).objects();
        let square = text.len() / grids.len();
        for at in 6 * square..7 * square {
            for byte in *b"/07:\n" {
                let mut bytes = text.clone().into_bytes();
                let old = std::mem::replace(&mut bytes[at], byte);
                // `run` compares the paths.
                let objects = run("--output json", &bytes, 1).objects();
                assert_eq!(objects[..5], clean[..5], "{name}");
                assert!(
                    objects != clean || old == byte || !old.is_ascii_digit(),
                    "{name} {at} {byte}"
                );
            }
        }
    }
}

#[test]
fn a_damaged_record_keeps_its_line_and_spares_the_rest() {
    let mut rng = Rng::with_seed(24);
    let grids: Vec<Rows> = (0..300).map(|_| near_miss(9, false, &mut rng)).collect();
    for (name, text) in writers::texts(&grids) {
        if !["packed lines", "split lines", "json lines", "objects", "pairs", "flat lists"]
            .contains(&name)
        {
            continue;
        }
        let mut lines: Vec<&str> = text.lines().collect();
        let mut wanted: Vec<u8> = verdicts("", text.as_bytes()).letters().into();
        for at in [0, 1, 57, 200, 299] {
            lines[at] = &lines[at][..lines[at].len() - rng.usize(3..40)];
            wanted[at] = b'E';
        }
        let objects = run("--output json", lines.join("\n").as_bytes(), 3).objects();
        let found: Vec<u8> = objects
            .iter()
            .map(|object| object["verdict"].as_str().unwrap().as_bytes()[0])
            .collect();
        assert_eq!(String::from_utf8(found), String::from_utf8(wanted), "{name}");
        assert!(
            objects
                .iter()
                .zip(1..)
                .all(|(object, line)| object["line"] == line && object["index"] == line),
            "{name}"
        );
    }
}

#[test]
fn a_grid_in_a_later_unchecked_field_is_an_error() {
    let (good, bad) = ("4213134221343421", "4213134221343412");
    let text = format!("solution,guess\n{}{good},{bad}\n", format!("{good},\n").repeat(200));
    assert_eq!(verdicts("", text.as_bytes()).letters(), "V".repeat(200) + "E");
    let text = format!("{{\"a\":\"{good}\"}}\n").repeat(200)
        + &format!("{{\"a\":\"{good}\",\"b\":\"{bad}\"}}\n");
    assert_eq!(verdicts("", text.as_bytes()).letters(), "V".repeat(200) + "E");
}

#[test]
fn parallel_lists_pair_up_when_the_first_is_longer_than_a_sample() {
    let keyed = |text: &str| {
        (0..9000).map(|key| format!("\"{key}\":\"{text}\"")).collect::<Vec<_>>().join(",")
    };
    let text = format!(
        "{{\"puzzle\":{{{}}},\"answer\":{{{}}}}}",
        keyed("4..3.34..13.3..1"),
        keyed("4213134221343421")
    );
    assert_eq!(verdicts("", text.as_bytes()).letters(), "V".repeat(9000));
}

#[test]
fn objects_read_alike_on_both_paths() {
    const GRIDS: [&str; 7] = [
        "\"4213134221343421\"",
        "\"4213134221343412\"",
        "\"4..3.34..13.3_.7\"",
        "[[4,2,1,3], [1,3,4,2], [2,1,3,4], [3,4,2,1]]",
        "[4, 2, 1, 3, 1, 3, 4, 2, 2, 1, 3, 4, 3, 4, 2, 1]",
        "\"421313422134342\"",
        "null",
    ];
    const OTHERS: [&str; 10] = [
        "7",
        "-1.5e3",
        "true",
        "\"a\\\"b\"",
        "\"\\u0034213134221343421\"",
        "[1, [\"]\"], []]",
        "[1,,2]",
        "{\"x\": 1}",
        "\"7,9E+15\"",
        "\"\"",
    ];
    let mut rng = Rng::with_seed(25);
    let mut line = |variety: usize| {
        let mut pick = |from: &[&'static str]| {
            from[if rng.usize(..10) < variety { rng.usize(..from.len()) } else { 0 }]
        };
        let mut fields = vec![
            format!("\"answer\": {}", pick(&GRIDS)),
            format!("\"meta\":{{\"puzzle\": {},\"note\": {}}}", pick(&GRIDS), pick(&OTHERS)),
            format!("\"generation\": {}", pick(&OTHERS)),
        ];
        rng.shuffle(&mut fields);
        match rng.usize(..20) {
            0 if variety > 0 => fields.push(fields[0].clone()),
            1 if variety > 0 => _ = fields.pop(),
            _ => {}
        }
        format!("{{{}}}\n", fields.join(", "))
    };
    // The first lines are clean, so that the plan is the same for all.
    let text: String = (0..1000).map(|index| line(if index < 130 { 0 } else { 3 })).collect();
    for flags in ["", "--field answer --givens meta.puzzle"] {
        // `run` compares the paths.
        let letters = verdicts(&format!("--all {flags}"), text.as_bytes()).letters();
        assert!(
            letters.len() == 1000
                && "VIE".chars().all(|letter| letters.matches(letter).count() > 20),
            "{letters}"
        );
    }
}

#[test]
fn valid_and_invalid_records_read_back_as_such() {
    let mut rng = Rng::with_seed(26);
    let grids: Vec<Rows> = (0..60).map(|_| near_miss(6, false, &mut rng)).collect();
    for (name, text) in writers::texts(&grids) {
        let letters = verdicts("", text.as_bytes()).letters();
        for (output, letter) in [("valid", "V"), ("invalid", "I")] {
            let ran = run(&format!("--output {output}"), text.as_bytes(), 2);
            if ran.status == 2 {
                assert!(
                    ran.out.is_empty()
                        && ["pretty json", "wrapped", "strings", "json list"].contains(&name),
                    "{name}"
                );
            } else {
                let wanted = letter.repeat(letters.matches(letter).count());
                assert_eq!(verdicts("", ran.out.as_bytes()).letters(), wanted, "{name}");
            }
        }
    }
}

#[test]
fn two_solutions_are_shown_and_each_answers_the_puzzle() {
    let puzzle = "0034341200434321";
    let object = run("--sudoku --unique --output json", puzzle.as_bytes(), 1).objects().remove(0);
    let violation = &object["violations"][0];
    assert_eq!(
        violations(&object),
        [json!(["several-solutions", [[1, 1], [1, 2], [3, 1], [3, 2]]])]
    );
    let records = violation["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|rows| json!({"puzzle": puzzle, "answer": rows}));
    assert_eq!(
        verdicts("--sudoku", Value::from_iter(records).to_string().as_bytes()).letters(),
        "VV"
    );
    assert_ne!(violation["solutions"][0], violation["solutions"][1]);
}

#[test]
fn objects_in_a_list_and_their_keys_read_alike_on_both_paths() {
    const GRIDS: [&str; 4] = ["\"4213134221343421\"", "\"4213134221343412\"", "\"42\"", "null"];
    const KEYS: [&str; 8] =
        ["\"a\"", "\" b \"", "\"é\"", "\"}, {\"", "\"\\u0061\"", "7", "None", "[1]"];
    let mut rng = Rng::with_seed(31);
    let mut fields = |index: usize| {
        let mut pick = |from: &[&'static str]| {
            from[if index > 130 && rng.bool() { rng.usize(..from.len()) } else { 0 }]
        };
        let mut fields =
            vec![format!("\"answer\": {}", pick(&GRIDS)), format!("\"model\": {}", pick(&KEYS))];
        rng.shuffle(&mut fields);
        fields
    };
    let records = Vec::from_iter((0..400).map(&mut fields));
    let write = |[open, inside, close, between]: [&str; 4]| {
        let objects = records.iter().map(|fields| format!("{open}{}{close}", fields.join(inside)));
        Vec::from_iter(objects).join(between)
    };
    let lines = write(["{", ", ", "}", "\n"]);
    let documents = [
        format!("[{}]", write(["{", ", ", "}", ", "])),
        format!("[\r\n{}\r\n]", write(["{", ",", "}", ",\r\n"])),
        format!("{{\"results\": [\n  {}\n]}}", write(["{\n    ", ",\n    ", "\n  }", ",\n  "])),
    ];
    let summary = |text: &str| {
        let objects = run("--by model --output json", text.as_bytes(), 3).objects();
        Vec::from_iter(objects.iter().map(|object| json!([object["verdict"], object["by"]])))
    };
    let wanted = summary(&lines);
    assert!(wanted.len() == 400 && wanted.contains(&json!(["VALID", {"model": "b"}])));
    documents.iter().for_each(|text| assert_eq!(summary(text), wanted, "{}", &text[..80]));
    // Objects that look like records are none where they lie in another field.
    let nested = format!(
        "[{}]",
        write(["{", ", ", ", \"old\": [{\"model\": 1, \"answer\": \"4213134221343421\"}]}", ", "])
    );
    assert_eq!(verdicts("--field answer", nested.as_bytes()).letters().len(), 400);
}

#[test]
fn keys_of_delimited_records_read_alike_on_both_paths() {
    let keys =
        [("a", "a"), ("\"b,c\"", "b,c"), ("a ", "a"), ("", ""), ("é", "é"), ("\"d\"\"\"", "d\"")];
    let record = |index: usize| format!("{},4213134221343421,{}\n", index % 2, keys[index % 6].0);
    let text = String::from("run,answer,model\n") + &String::from_iter((0..300).map(record));
    let objects = run("--by model,run --output json", text.as_bytes(), 2).objects();
    assert_eq!(objects.len(), 300);
    for (index, object) in objects.iter().enumerate() {
        assert_eq!(
            object["by"],
            json!({"model": keys[index % 6].1, "run": (index % 2).to_string()})
        );
    }
}
