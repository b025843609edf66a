//! A failure of random words, in place of any one grid in any layout, cannot vanish.

use fastrand::Rng;

use super::verdicts;

const ROWS: [&str; 4] = ["4213", "1342", "2134", "3421"];
const PACKED: &str = "4213134221343421";
const PUZZLE: &str = "4..3.34..13.3..1";
const MATRIX: &str = "[[4, 2, 1, 3], [1, 3, 4, 2], [2, 1, 3, 4], [3, 4, 2, 1]]";

/// In `record`, `@` stands for the answer and `%` for the record's number. In `head`, `%` is their count.
struct Layout {
    flags: &'static str,
    head: &'static str,
    record: String,
    between: &'static str,
    tail: &'static str,
    grid: String,
    /// A failure in the answer's place is in quotes.
    is_quoted: bool,
}

fn layout(record: &str, between: &'static str, grid: &str) -> Layout {
    let is_quoted = grid.starts_with(['"', '[']) && !grid.contains('\n');
    Layout {
        flags: "",
        head: "",
        record: record.into(),
        between,
        tail: "\n",
        grid: grid.into(),
        is_quoted,
    }
}

fn rows(before: &str, between: &str, after: &str) -> String {
    let row = |(index, row): (usize, &&str)| {
        let cells: Vec<String> = row.chars().map(String::from).collect();
        before.replace('%', &(index + 1).to_string()) + &cells.join(between) + after
    };
    ROWS.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
}

fn layouts() -> Vec<Layout> {
    let (string, spaced) = (format!("\"{PACKED}\""), rows("", " ", ""));
    let in_list =
        |head, tail, record: &str, grid: &str| Layout { head, tail, ..layout(record, ",\n", grid) };
    vec![
        layout("@", "\n", PACKED),
        layout("@", "\n", &ROWS.join(" ")),
        layout("@", "\n", &rows("", ",", "").replace('\n', ",")),
        layout("p%,@", "\n", PACKED),
        layout("#%;x y;@", "\n", PACKED),
        layout(&format!("{PUZZLE}:@"), "\n", PACKED),
        Layout { head: "%\n", ..layout("@", "\n", PACKED) },
        Layout { head: "answer\n", ..layout("@", "\n", PACKED) },
        Layout { head: "grid\tname\n", ..layout("@\tp%", "\n", PACKED) },
        Layout { head: "\"answer\" \"secs\"\n", ..layout("\"%\" @ 0.5", "\n", &string) },
        Layout { head: "id,answer\n", ..layout("%,@", "\n", &format!("\"{spaced}\"")) },
        Layout {
            flags: "--field 3 --givens 1",
            ..layout(&format!("{PUZZLE},{PACKED},@"), "\n", PACKED)
        },
        layout("@", "\n\n", &spaced),
        layout("@", "\n\n", &ROWS.join("\n")),
        layout("@", "\n\n", &rows("[", ", ", "]")),
        layout("@", "\n\n", &format!(",a,b,c,d\n{}", rows("r%,", ",", ""))),
        layout(
            "@",
            "\n\n",
            &format!("| a | b | c | d |\n|---|---|---|---|\n{}", rows("| ", " | ", " |")),
        ),
        layout("Grid %\n@", "\n", &spaced),
        layout("4\n@", "\n", &spaced),
        layout("# grid %\n@", "\n", &spaced),
        layout("```\n@\n```", "\n", &spaced),
        Layout { head: "Spring batch\n", ..layout("@", "\n\n", &spaced) },
        Layout { head: "%\n", ..layout("@", "\n\n", &spaced) },
        Layout { flags: "--order 4", ..layout("@", "\n", &rows("", ",", "")) },
        layout("@", "\n", MATRIX),
        layout("@", "\n", &MATRIX.replace("], ", "]\n ").replace(',', "")),
        layout("grid% = @", "\n", MATRIX),
        layout("{\"id\": %, \"run\": {\"board\": @}}", "\n", MATRIX),
        layout(&format!("{{\"puzzle\": \"{PUZZLE}\", \"response\": @}}"), "\n", &string),
        Layout {
            flags: "--field chat[-1].text",
            ..layout("{\"chat\": [{\"text\": \"go\"}, {\"text\": @}]}", "\n", &string)
        },
        in_list("[\n", "\n]", "@", MATRIX),
        in_list("[\n", "\n]", "@", &string),
        in_list("{\"data\": [\n", "\n]}", "{\"grid\": @}", MATRIX),
        in_list("{\n", "\n}", "\"p%\": @", &string),
    ]
}

impl Layout {
    fn write(&self, count: usize, failure: Option<(usize, &str, bool)>) -> String {
        let record = |index: usize| {
            let with =
                |answer: &str| self.record.replace('%', &index.to_string()).replace('@', answer);
            match failure {
                Some((at, text, true)) if at == index => text.into(),
                Some((at, text, _)) if at == index && self.is_quoted => {
                    with(&format!("\"{text}\""))
                }
                Some((at, text, _)) if at == index => with(text),
                _ => with(&self.grid),
            }
        };
        let records: Vec<String> = (0..count).map(record).collect();
        self.head.replace('%', &count.to_string()) + &records.join(self.between) + self.tail
    }
}

/// Words that are on no list, a number, or a spreadsheet's error value.
fn failure(rng: &mut Rng) -> String {
    let word = |rng: &mut Rng| (0..rng.usize(1..10)).map(|_| rng.alphabetic()).collect::<String>();
    match rng.usize(..8) {
        0 => format!("#{}!", word(rng).to_uppercase() + "ERR"),
        1 => rng.usize(5..300).to_string(),
        2 => format!("{} {}", word(rng), rng.usize(..200)),
        _ => (0..rng.usize(1..6)).map(|_| word(rng)).collect::<Vec<_>>().join(" "),
    }
}

#[test]
fn a_failure_cannot_vanish() {
    let mut rng = fastrand::Rng::with_seed(31);
    for layout in layouts() {
        for count in [3, 5] {
            let clean = layout.write(count, None);
            let ran = verdicts(&format!("{} --expect {count}", layout.flags), clean.as_bytes());
            assert_eq!((ran.status, ran.letters()), (0, "V".repeat(count)), "{clean}{ran:?}");
            for (at, is_whole_record) in (0..count).flat_map(|at| [(at, false), (at, true)]) {
                let failure = failure(&mut rng);
                let text = layout.write(count, Some((at, &failure, is_whole_record)));
                let ran = verdicts(layout.flags, text.as_bytes());
                // Only text above the first grid may pass, as a title, and then it is quoted.
                let may_pass = at == 0
                    && text.lines().any(|line| line == failure)
                    && !failure.starts_with('#');
                assert!(ran.status != 0 || may_pass && ran.err.contains(&failure), "{text}{ran:?}");
                if ran.status == 0 {
                    let ran =
                        verdicts(&format!("{} --expect {count}", layout.flags), text.as_bytes());
                    assert_eq!(ran.status, 2, "{text}");
                }
            }
        }
    }
}
