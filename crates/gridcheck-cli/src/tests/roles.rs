//! Every role is guarded alike: a record that has lost its answer, puzzle, regions or clues never passes.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{parquet, verdicts, workbooks};

const NAMES: [&str; 4] = ["answer", "puzzle", "map", "clues"];
const RECORD: [&str; 4] =
    ["4213134221343421", "4..3.34..13.3...", "aabbaabbccddccdd", "sum 6 r1c1 r1c2"];
const CLUES: usize = 3;
/// More than a sample holds.
const RECORDS: usize = 140;
const FORMATS: [&str; 6] = ["CSV", "TSV", "JSON Lines", "JSON", "Parquet", "xlsx"];

/// A value that is `None` is a null, or is left out where the format has none.
type Record<'a> = Vec<Option<&'a str>>;

fn write(format: &str, names: &[&str], records: &[Record]) -> Vec<u8> {
    let table = |between: &str, null: &str| {
        let lines = records.iter().map(|record| {
            Vec::from_iter(record.iter().map(|value| value.unwrap_or(null))).join(between)
        });
        // A line that started with `# ` would be a comment, so each starts with an id.
        let lines = std::iter::once(names.join(between)).chain(lines).enumerate();
        String::from_iter(lines.map(|(id, line)| match id {
            0 => format!("id{between}{line}\n"),
            _ => format!("{id}{between}{line}\n"),
        }))
    };
    let object = |record: &Record| {
        Value::from_iter(names.iter().zip(record).map(|(name, value)| (*name, json!(value))))
    };
    match format {
        "CSV" => table(",", "NA").into(),
        "TSV" => table("\t", "NULL").into(),
        "JSON Lines" => {
            String::from_iter(records.iter().map(|record| format!("{}\n", object(record)))).into()
        }
        "JSON" => Value::from_iter(records.iter().map(object)).to_string().into(),
        "Parquet" => {
            let schema = String::from_iter(
                names.iter().map(|name| format!("optional binary {name} (STRING);")),
            );
            let column = |index: usize| {
                Vec::from_iter(
                    records
                        .iter()
                        .map(|record| (record[index], i16::from(record[index].is_some()), 0)),
                )
            };
            parquet::write(&schema, &[(0..names.len()).map(column).collect()])
        }
        _ => {
            // A sheet would take the answer for a number, so its rows are set apart.
            let text = table(";", "#N/A").replace(RECORD[0], "4213 1342 2134 3421");
            workbooks::xlsx(&[("S", workbooks::cells_split_by(';', b'A', 1, &text))])
        }
    }
}

/// The first record, one more that the sample shows, and one that it does not.
fn places(rng: &mut Rng) -> [usize; 3] {
    [0, rng.usize(1..100), rng.usize(130..RECORDS)]
}

#[test]
fn a_lost_or_spoiled_value_never_passes() {
    const LOST: [Option<&str>; 7] = [
        None,
        Some("NA"),
        Some("#N/A"),
        Some("#UNSAVED!"),
        Some("nan"),
        Some("# lost"),
        Some("timeout"),
    ];
    let (mut rng, clean) = (Rng::with_seed(27), vec![RECORD.map(Some).to_vec(); RECORDS]);
    for format in FORMATS {
        for flags in [
            "--regions map --clues clues",
            "--field answer --givens puzzle --regions map --clues clues",
        ] {
            let ran = verdicts(flags, &write(format, &NAMES, &clean));
            assert_eq!(
                (ran.status, ran.letters().len()),
                (0, RECORDS),
                "{format} {flags}: {ran:?}"
            );
            for (role, value) in RECORD.into_iter().enumerate() {
                for place in places(&mut rng) {
                    // Only for the clues does empty text mean that there are none.
                    let cut =
                        Some(&value[..rng.usize(usize::from(role == CLUES)..value.len() - 4)]);
                    for spoiled in [LOST[rng.usize(..LOST.len())], None, cut] {
                        let mut records = clean.clone();
                        records[place][role] = spoiled;
                        let ran = verdicts(flags, &write(format, &NAMES, &records));
                        assert_ne!(
                            ran.status, 0,
                            "{format} {flags}: {} {spoiled:?} in record {place}",
                            NAMES[role]
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_value_that_no_role_reads_never_passes() {
    let (mut rng, clean) = (Rng::with_seed(28), vec![vec![Some(RECORD[0]), Some("ok")]; RECORDS]);
    for format in FORMATS {
        assert_eq!(verdicts("", &write(format, &["grid", "note"], &clean)).status, 0, "{format}");
        for unread in ["4213 1342 2134 3412", "2..3.34..13.3...", "sum 9 r1c1", "less r1c1 r1c2"] {
            for place in places(&mut rng) {
                let mut records = clean.clone();
                records[place][1] = Some(unread);
                let input = write(format, &["grid", "note"], &records);
                assert_ne!(verdicts("", &input).status, 0, "{format}: {unread} in record {place}");
                assert_eq!(
                    verdicts("--field grid", &input).status,
                    0,
                    "{format}: {unread} in record {place}"
                );
            }
        }
    }
}

#[test]
fn the_clues_of_another_file_are_guarded_too() {
    let path = std::env::temp_dir().join(format!("gridcheck-puzzles-{}", std::process::id()));
    let (mut rng, answers) = (Rng::with_seed(29), format!("{}\n", RECORD[0]).repeat(RECORDS));
    let status = |flags: &str, puzzles: &[u8]| {
        std::fs::write(&path, puzzles).unwrap();
        verdicts(&format!("--givens-file {} {flags}", path.display()), answers.as_bytes()).status
    };
    for format in FORMATS {
        for place in places(&mut rng) {
            let with = |clues: Option<&str>| {
                let mut records = vec![vec![Some(RECORD[1]), Some("")]; RECORDS];
                records[place][1] = clues;
                write(format, &["puzzle", "clues"], &records)
            };
            assert_eq!(status("--clues clues", &with(Some(RECORD[CLUES]))), 0, "{format} {place}");
            assert_eq!(
                status("--clues clues", &with(Some("sum 7 r1c1 r1c2"))),
                1,
                "{format} {place}"
            );
            assert_eq!(status("--clues clues", &with(None)), 2, "{format} {place}");
            for flags in ["", "--givens puzzle"] {
                assert_eq!(
                    status(flags, &with(Some(RECORD[CLUES]))),
                    2,
                    "{format} {place} {flags}"
                );
            }
        }
    }
    std::fs::remove_file(path).unwrap();
}
