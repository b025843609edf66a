//! A grid gets one verdict as a file, in a field and in a reply, however it is spelled.

use fastrand::Rng;
use serde_json::json;

use super::verdicts;

type Rows = Vec<Vec<usize>>;

const SEPARATORS: [&str; 10] = [" ", "  ", ",", ", ", ";", "; ", "\t", " | ", "|", " & "];
/// Each stands between the bands of a grid.
const FRAMES: [&str; 5] = ["+----+----+", "- - + - -", "├────┼────┤", "|---|---|", ""];
/// `#` stands for the number of the row.
const PREFIXES: [&str; 11] = [
    "Row #: ",
    "Row # is ",
    "第#行：",
    "INFO:root:",
    "2024-05-01 12:00:07,123 INFO solver: ",
    "[INFO] ",
    "[12:00:07] ",
    "- ",
    "#. ",
    "row# = ",
    "> ",
];
const BRACKETS: [(&str, &str); 4] = [("[", "]"), ("[", "],"), ("(", ")"), ("{", "}")];
const NAMES: [&str; 12] = [
    "north", "south", "east", "west", "alpha", "beta", "gamma", "delta", "kappa", "omega", "sigma",
    "theta",
];

#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    separator: &'static str,
    frame: Option<&'static str>,
    prefix: &'static str,
    brackets: (&'static str, &'static str),
    /// Each gives the label of a column, or of a row, from its number.
    header: Option<fn(usize) -> String>,
    labels: Option<fn(usize) -> String>,
}

fn pick<T: Copy>(rng: &mut Rng, parts: &[T]) -> T {
    parts[rng.usize(..parts.len())]
}

impl Spelling {
    fn random(rng: &mut Rng) -> Self {
        let separator = pick(rng, &SEPARATORS);
        let plain =
            Self { separator, frame: rng.bool().then(|| pick(rng, &FRAMES)), ..Self::default() };
        let day: fn(usize) -> String = |number| format!("day{number}");
        let name: fn(usize) -> String = |number| NAMES[number - 1].into();
        let digits: fn(usize) -> String = |number| number.to_string();
        let is_table = separator.contains(['|', '&']);
        match rng.usize(..8) {
            0 => Self { header: Some(day), ..plain },
            1 => Self {
                header: Some(pick(rng, &[day, digits])),
                labels: Some(pick(rng, &[name, digits])),
                ..plain
            },
            2 => Self { labels: Some(pick(rng, &[day, name])), ..plain },
            _ => Self {
                prefix: if rng.usize(..4) > 0 { pick(rng, &PREFIXES) } else { "" },
                brackets: if rng.bool() && !is_table { pick(rng, &BRACKETS) } else { ("", "") },
                ..plain
            },
        }
    }

    fn write(&self, grid: &Rows, band: usize) -> String {
        let line = |label: Option<String>, cells: Vec<String>| {
            Vec::from_iter(label.into_iter().chain(cells)).join(self.separator)
        };
        let mut lines = Vec::new();
        if let Some(header) = self.header {
            let corner = self.labels.map(|_| "name".into());
            lines.push(line(corner, (1..=grid.len()).map(header).collect()));
        }
        for (row, number) in grid.iter().zip(1..) {
            let cells = line(
                self.labels.map(|label| label(number)),
                row.iter().map(usize::to_string).collect(),
            );
            let (prefix, (open, close)) =
                (self.prefix.replace('#', &number.to_string()), self.brackets);
            lines.push(format!("{prefix}{open}{cells}{close}"));
            lines.extend(
                self.frame.filter(|_| number % band == 0 && number < grid.len()).map(String::from),
            );
        }
        lines.join("\n") + "\n"
    }
}

/// A Sudoku with boxes of this shape, and the same with two cells of a row swapped.
fn right_and_wrong(rng: &mut Rng, (high, wide): (usize, usize)) -> [Rows; 2] {
    let order = high * wide;
    let mut symbols = Vec::from_iter(1..=order);
    rng.shuffle(&mut symbols);
    let row = |row: usize| {
        (0..order).map(|column| symbols[(row * wide + row / high + column) % order]).collect()
    };
    let right: Rows = (0..order).map(row).collect();
    let (mut wrong, column) = (right.clone(), rng.usize(1..order));
    wrong[rng.usize(..order)].swap(column - 1, column);
    [right, wrong]
}

#[test]
fn a_spelling_reads_alike_in_every_place() {
    let (mut rng, mut faults) = (Rng::with_seed(26), Vec::new());
    let plain = Spelling { separator: " ", ..Spelling::default() };
    for _ in 0..400 {
        let (spelling, boxes) =
            (Spelling::random(&mut rng), pick(&mut rng, &[(2, 2), (2, 3), (3, 3), (3, 4)]));
        let [right, wrong] = right_and_wrong(&mut rng, boxes);
        for (grid, draft, verdict) in [(&right, &wrong, "V"), (&wrong, &right, "I")] {
            let text = spelling.write(grid, boxes.0);
            let reply =
                format!("A draft:\n\n{}\nMy answer:\n\n{text}\nDone.", plain.write(draft, 1));
            let places = [
                ("--sudoku", text.clone()),
                ("--sudoku --field g", json!({ "g": text }).to_string()),
                ("--sudoku --field g --extract", json!({ "g": reply }).to_string()),
            ];
            for (flags, input) in places {
                let found = verdicts(flags, input.as_bytes()).letters();
                faults.extend(
                    (found != verdict)
                        .then(|| format!("{found} for {verdict} with {flags}:\n{text}")),
                );
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} misread:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n")
    );
}
