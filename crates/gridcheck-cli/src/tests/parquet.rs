//! Parquet files with several row groups, nested columns, nulls and damage.

use std::sync::Arc;

use parquet::data_type::{
    ByteArray, ByteArrayType, DataType, DoubleType, FixedLenByteArray, FixedLenByteArrayType,
    Int32Type, Int64Type,
};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::{run, verdicts};

const GOOD: &str = "4213134221343421";
const BAD: &str = "4213134221343412";
const PUZZLE: &str = "4..3.34..13.3...";

/// One row from PyArrow. `plain`, `turned` and `wide` are `GOOD` as tensors: 4×4, 4×4 with its axes
/// swapped, and 2×8. `waits` is `GOOD` as seconds, and `run` has a `seed` of 7 and a `time` of 1500 ms.
const ARROW: &[u8] = include_bytes!("arrow.parquet");

/// Each value with its definition and repetition level. A null has no value.
type Column<'a> = Vec<(Option<&'a str>, i16, i16)>;

pub fn write(schema: &str, groups: &[Vec<Column>]) -> Vec<u8> {
    write_with(schema, groups, None)
}

fn write_with(schema: &str, groups: &[Vec<Column>], metadata: Option<KeyValue>) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {schema} }}")).unwrap());
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema, Arc::new(WriterProperties::new())).unwrap();
    metadata.into_iter().for_each(|pair| writer.append_key_value_metadata(pair));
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

/// A table of two columns, which is a Latin square of the two values.
fn square_of<T: DataType>(physical: &str, logical: &str, [a, b]: [T::T; 2]) -> Vec<u8> {
    let column = |name: &str| format!("required {physical} {name} {logical};");
    let schema = format!("message m {{ {} {} }}", column("east"), column("west"));
    let schema = Arc::new(parse_message_type(&schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for values in [[a.clone(), b.clone()], [b, a]] {
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<T>().write_batch(&values, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_value_means_what_its_type_says() {
    let (narrow, wide) = (square_of::<Int32Type>, square_of::<Int64Type>);
    let bytes = |logical: &str, values: [&[u8]; 2]| {
        let physical = format!("fixed_len_byte_array({})", values[0].len());
        let values = values.map(|value| FixedLenByteArray::from(value.to_vec()));
        square_of::<FixedLenByteArrayType>(&physical, logical, values)
    };
    for (file, symbols) in [
        (narrow("int32", "", [1, 2]), "1,2"),
        (narrow("int32", "(DECIMAL(3,1))", [1, 2]), "0.1,0.2"),
        (narrow("int32", "(DECIMAL(3,1))", [10, 20]), "1,2"),
        (bytes("(DECIMAL(4,2))", [&[0, 100], &[0xff, 0x38]]), "1,-2"),
        (narrow("int32", "(UINT_32)", [1, -1]), "1,4294967295"),
        (bytes("(FLOAT16)", [&[0, 0x3c], &[0, 0x40]]), "1,2"),
        (square_of::<DoubleType>("double", "", [1.0, 2.5]), "1,2.5"),
        (narrow("int32", "(DATE)", [1, 2]), "1970-01-02,1970-01-03"),
        (wide("int64", "(TIME(MICROS,false))", [1, 2]), "00:00:00.000001,00:00:00.000002"),
        (
            wide("int64", "(TIMESTAMP(MILLIS,true))", [1000, 2000]),
            "1970-01-01T00:00:01,1970-01-01T00:00:02",
        ),
    ] {
        let ran = verdicts(&format!("--symbols {symbols}"), &file);
        assert_eq!(ran.letters(), "V", "{symbols}: {ran:?}");
        assert_eq!(verdicts("", &file).status == 0, symbols == "1,2", "{symbols}");
    }
    let ran = run("--field east", &bytes("(INTERVAL)", [&[1; 12], &[2; 12]]), 2);
    assert!(ran.status == 2 && ran.out.contains("such as an interval"), "{ran:?}");
}

#[test]
fn a_duration_is_no_number() {
    assert_eq!(verdicts("--field waits", ARROW).letters(), "I");
    let ran = run("--field plain --by run.seed,run.time --output json", ARROW, 2);
    assert_eq!(ran.objects()[0]["by"], serde_json::json!({"run.seed": "7", "run.time": "PT1.5S"}));
}

#[test]
fn a_tensor_is_read_only_if_it_holds_the_rows_of_a_square() {
    assert_eq!(verdicts("--field plain", ARROW).letters(), "V");
    for flags in ["", "--field turned", "--field wide", "--field plain --givens turned"] {
        let ran = verdicts(flags, ARROW);
        assert!(ran.status == 2 && ran.err.contains("permuted or not square"), "{ran:?}");
    }
}

#[test]
fn a_damaged_arrow_schema_is_an_error_and_no_panic() {
    let note = KeyValue::new("ARROW:schema".into(), "/////wAAAAA=".to_owned());
    let ran = verdicts("", &write_with("optional binary grid;", &[vec![flat([GOOD])]], Some(note)));
    assert!(ran.status == 2 && ran.err.contains("Arrow schema"), "{ran:?}");
    let start = ARROW.windows(5).position(|bytes| bytes == b"/////").unwrap();
    let mut rng = fastrand::Rng::with_seed(52);
    for _ in 0..300 {
        let mut damaged = ARROW.to_vec();
        damaged[start + rng.usize(..1000)] = rng.alphanumeric() as u8;
        let ran = verdicts("--field plain", &damaged);
        assert!(ran.letters() == "V" || ran.status == 2, "{ran:?}");
    }
}

#[test]
fn a_table_of_cells_reads_as_its_csv_would() {
    let schema = String::from_iter((0..16).map(|index| format!("optional int32 c{index};")));
    let column = |index: usize| flat([GOOD, BAD, GOOD].map(|grid| &grid[index..=index]));
    let file = write(&schema, &[(0..16).map(column).collect()]);
    assert_eq!(verdicts("", &file).letters(), "VIV");
}

#[test]
fn the_names_of_columns_are_never_cells() {
    let table = |names: [&str; 4], cells: &str| {
        let schema = String::from_iter(names.map(|name| format!("optional int32 {name};")));
        let column = |left| flat((left..cells.len()).step_by(4).map(|at| &cells[at..=at]));
        write(&schema, &[(0..4).map(column).collect()])
    };
    for names in [["0", "1", "2", "3"], ["3", "4", "2", "1"], ["A", "v", "NA", "_"]] {
        for flags in ["--sudoku", "--partial", "--symbols any"] {
            assert_eq!(verdicts(flags, &table(names, GOOD)).letters(), "V", "{names:?} {flags}");
            assert_eq!(verdicts(flags, &table(names, BAD)).letters(), "I", "{names:?} {flags}");
            // The second set of names is the row that is missing here.
            assert_ne!(verdicts(flags, &table(names, &GOOD[..12])).status, 0, "{names:?} {flags}");
        }
    }
}

#[test]
fn a_named_index_of_pandas_is_no_last_column() {
    let pandas = KeyValue::new("pandas".into(), r#"{"index_columns": ["cow"]}"#.to_owned());
    let file = |schema: &str, columns: [[&str; 2]; 3]| {
        write_with(schema, &[columns.map(flat).into()], Some(pandas.clone()))
    };
    let schema = "optional int32 east; optional int32 west; optional binary cow (STRING);";
    assert_eq!(verdicts("", &file(schema, [["1", "2"], ["2", "1"], ["x", "y"]])).letters(), "V");
    assert_eq!(verdicts("", &file(schema, [["1", "1"], ["2", "2"], ["x", "y"]])).letters(), "I");
}

#[test]
fn a_null_is_never_taken_for_no_clues() {
    const CLUE: Option<&str> = Some("less r1c2 r1c1");
    let texts = vec![(CLUE, 1, 0), (None, 0, 0), (Some(""), 1, 0)];
    let file =
        write("optional binary grid; optional binary clues;", &[vec![flat([GOOD; 3]), texts]]);
    for flags in ["--clues clues", "--field grid --clues clues", "--clues clues --by clues"] {
        assert_eq!(verdicts(flags, &file).letters(), "VEV", "{flags}");
    }
    let schema = "optional binary grid; optional group clues (LIST) { repeated group list { optional binary element; } }";
    // A clue, a null list, an empty list, a null item, and a null item after a clue.
    let lists =
        vec![(CLUE, 3, 0), (None, 0, 0), (None, 1, 0), (None, 2, 0), (CLUE, 3, 0), (None, 2, 1)];
    let file = write(schema, &[vec![flat([GOOD; 5]), lists]]);
    assert_eq!(verdicts("--clues clues", &file).letters(), "VEVEE");
}

#[test]
fn a_null_key_is_the_group_of_no_value() {
    let columns = vec![flat([GOOD; 2]), flat(["small", ""])];
    let file = write("optional binary grid; optional binary model;", &[columns]);
    assert!(run("--by model", &file, 2).out.contains("(none)"));
}

#[test]
fn a_map_is_an_object() {
    let schema = "required group row (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }";
    let entries = |texts: [&'static str; 4], level: i16| {
        Vec::from_iter(
            texts.into_iter().zip([0, 1, 0, 1]).map(|(text, at)| (Some(text), level, at)),
        )
    };
    let keys = entries(["puzzle", "answer", "answer", "puzzle"], 1);
    let file = write(schema, &[vec![keys, entries([PUZZLE, GOOD, BAD, PUZZLE], 2)]]);
    assert_eq!(verdicts("--field row.answer --givens row.puzzle", &file).letters(), "VI");
}

#[test]
fn damage_is_an_error_and_no_panic() {
    let (file, _) = pairs(&[1, 1]);
    for len in (5..file.len()).step_by(7) {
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
