//! Parquet files with several row groups, nested columns, nulls and damage.

use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType, Int32Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::{run, verdicts};

const GOOD: &str = "4213134221343421";
const BAD: &str = "4213134221343412";
const PUZZLE: &str = "4..3.34..13.3...";

/// Each value with its definition and repetition level. A null has no value.
type Column<'a> = Vec<(Option<&'a str>, i16, i16)>;

fn write(schema: &str, groups: &[Vec<Column>]) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {schema} }}")).unwrap());
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema, Arc::new(WriterProperties::new())).unwrap();
    for columns in groups {
        let mut group = writer.next_row_group().unwrap();
        for entries in columns {
            let mut column = group.next_column().unwrap().unwrap();
            let texts = entries.iter().filter_map(|entry| entry.0);
            let (definitions, repetitions): (Vec<i16>, Vec<i16>) =
                entries.iter().map(|entry| (entry.1, entry.2)).unzip();
            let levels = (Some(&definitions[..]), Some(&repetitions[..]));
            match texts
                .clone()
                .map(str::parse)
                .collect::<Result<Vec<i32>, _>>()
                .ok()
                .filter(|numbers| !numbers.is_empty())
            {
                Some(numbers) => {
                    column.typed::<Int32Type>().write_batch(&numbers, levels.0, levels.1)
                }
                None => column.typed::<ByteArrayType>().write_batch(
                    &Vec::from_iter(texts.map(ByteArray::from)),
                    levels.0,
                    levels.1,
                ),
            }
            .unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

/// An optional column at the top, in which an empty text stands for a null.
fn flat<'a>(texts: impl IntoIterator<Item = &'a str>) -> Column<'a> {
    texts
        .into_iter()
        .map(|text| if text.is_empty() { (None, 0, 0) } else { (Some(text), 1, 0) })
        .collect()
}

fn pairs(sizes: &[usize]) -> (Vec<u8>, String) {
    let answer = |row: usize| {
        [GOOD, BAD, "", "4213 1342 2134 3421"].get(row % 1009).copied().unwrap_or(GOOD)
    };
    let group = |&rows: &usize| {
        vec![flat(vec!["small"; rows]), flat(vec![PUZZLE; rows]), flat((0..rows).map(answer))]
    };
    let schema = "optional binary model (STRING); optional binary puzzle (STRING); optional binary answer (STRING);";
    let letters = sizes
        .iter()
        .flat_map(|&rows| 0..rows)
        .map(|row| "VIE".chars().nth(row % 1009).unwrap_or('V'));
    (write(schema, &Vec::from_iter(sizes.iter().map(group))), letters.collect())
}

#[test]
fn rows_keep_their_order_across_groups_and_pieces() {
    let (file, letters) = pairs(&[3, 140_000, 600, 1]);
    assert_eq!(verdicts("--sudoku", &file).letters(), letters);
    let (file, _) = pairs(&[2, 2]);
    assert!(run("--by model", &file, 2).out.contains("small      4      2  50.0%"));
}

#[test]
fn a_grid_in_a_late_row_of_another_column_is_an_error() {
    let group = |note| vec![flat([GOOD; 200]), flat([note; 200])];
    let file =
        write("optional binary solution; optional binary note;", &[group("none"), group(BAD)]);
    assert_eq!(verdicts("", &file).letters(), "V".repeat(200) + &"E".repeat(200));
    assert_eq!(verdicts("--field solution", &file).status, 0);
}

#[test]
fn lists_and_structs_are_read_by_path() {
    let schema = "optional group board (LIST) { repeated group list { required group element (LIST) { repeated group list { optional int32 element; } } } }
                  required group chat (LIST) { repeated group list { required group element { required binary role; optional binary content; } } }";
    let matrix = |last| [(Some("1"), 4, 0), (Some("2"), 4, 2), (Some("2"), 4, 1), last];
    let board = [&matrix((Some("1"), 4, 2))[..], &matrix((None, 3, 2)), &[(None, 0, 0)]].concat();
    let roles = vec![
        (Some("user"), 1, 0),
        (Some("model"), 1, 1),
        (Some("user"), 1, 0),
        (Some("model"), 1, 1),
        (None, 0, 0),
    ];
    let contents = vec![
        (Some(PUZZLE), 2, 0),
        (Some(GOOD), 2, 1),
        (Some(PUZZLE), 2, 0),
        (None, 1, 1),
        (None, 0, 0),
    ];
    let file = write(schema, &[vec![board, roles, contents]]);
    assert_eq!(verdicts("--field board", &file).letters(), "VIE");
    let flags = "--field chat[-1].content --givens chat[0].content";
    assert_eq!(verdicts(flags, &file).letters(), "VEE");
    assert_eq!(verdicts(&format!("{flags} --extract"), &file).letters(), "VIE");
}

#[test]
fn damage_is_an_error_and_no_panic() {
    let (file, _) = pairs(&[1, 1]);
    for len in (4..file.len()).step_by(7) {
        let ran = verdicts("", &file[..len]);
        assert!(ran.status == 2 && ran.err.contains("Parquet file is cut off"), "{ran:?}");
    }
    let mut rng = fastrand::Rng::with_seed(51);
    for _ in 0..300 {
        let mut damaged = file.clone();
        damaged[rng.usize(4..file.len())] = rng.u8(..);
        let ran = verdicts("", &damaged);
        assert!(ran.status != 0 || ran.letters() == "VV", "{ran:?}");
    }
}
