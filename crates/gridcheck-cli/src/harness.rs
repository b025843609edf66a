//! Runs the command inside the process, for tests and the fuzzer.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use clap::Parser;
use gridcheck_run::Tuning;

use crate::command::Command;
use crate::report::Console;

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: u8,
    pub out: String,
    pub err: String,
}

fn run_tuned(flags: &str, input: &[u8], tuning: Tuning) -> Ran {
    let mut args =
        Command::try_parse_from(["gridcheck"].into_iter().chain(flags.split_whitespace()))
            .unwrap()
            .args;
    args.grid = Some(OsString::from_vec(input.into()));
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = crate::run::run(
        &args,
        tuning,
        Console { out: &mut out, err: &mut err, colour: false, is_watched: false },
    );
    Ran { status, out: String::from_utf8_lossy(&out).into(), err: String::from_utf8(err).unwrap() }
}

/// Runs with large blocks, with tiny ones, and on the general paths alone, and insists that
/// all three agree and print nothing that a terminal would obey.
pub fn run(flags: &str, input: &[u8], threads: usize) -> Ran {
    let context =
        || format!("{flags} on {:?}", String::from_utf8_lossy(&input[..input.len().min(2000)]));
    let whole =
        Tuning { block_size: Some(input.len().clamp(1 << 10, 1 << 18)), ..Tuning::default() };
    let ran = run_tuned(&format!("{flags} --threads 1"), input, whole);
    let block_size = Some(1 + input.len() % 23 + input.len() / 200);
    let tiny = run_tuned(
        &format!("{flags} --threads {threads}"),
        input,
        Tuning { block_size, ..Tuning::default() },
    );
    assert_eq!(ran, tiny, "tiny blocks differ: {}", context());
    let general = run_tuned(
        &format!("{flags} --threads 1"),
        input,
        Tuning { general_paths_only: true, ..whole },
    );
    assert_eq!(ran, general, "the general paths differ: {}", context());
    assert!(!ran.err.contains("a bug in gridcheck"), "{}: {}", ran.err, context());
    let is_raw = |letter: char| letter.is_control() && letter != '\n';
    // Records are given back as they stand.
    let has_records = flags.contains("valid");
    assert!(
        (has_records || !ran.out.contains(is_raw)) && !ran.err.contains(is_raw),
        "a raw control: {}",
        context()
    );
    ran
}

/// Takes flags from the first two bytes, and the input from the rest.
pub fn fuzz(data: &[u8]) {
    const RULES: [&str; 28] = [
        "",
        "",
        "--sudoku",
        "--partial",
        "--sudoku --partial",
        "--order 2",
        "--order 3 --partial",
        "--order 1",
        "--box 2x2",
        "--symbols any",
        "--symbols any --partial",
        "--symbols 0.. --blank -1 --partial",
        "--symbols A,B --blank -",
        "--symbols -2.. --diagonals",
        "--unique --max-steps 2000",
        "--unique --symbols any --max-steps 2000",
        "--solvable --require anti-king --max-steps 2000",
        "--minimal --max-steps 2000",
        "--require group,balanced",
        "--rectangle --require balanced",
        "--rectangle --symbols any",
        "--orthogonal 2",
        "--graeco",
        "--regions 3",
        "--clues 3",
        "--partial --distinct --max-steps 20000",
        "--symbols any --distinct --up-to exact",
        "--no-solution 0 --max-steps 2000",
    ];
    const INPUT: [&str; 16] = [
        "--header yes",
        "--header no --row-labels no",
        "--row-labels yes",
        "--skip 1",
        "--delimiter :",
        "--field a.b[-1] --givens c",
        "--field answer --by 1",
        "--extract",
        "--extract-all",
        "--long 1,2,3",
        "",
        "--extract --field 2 --givens 1",
        "--format json",
        "--format rows",
        "--format lines",
        "--field 2 --givens 1",
    ];
    let [rules, other, input @ ..] = data else { return };
    let output = ["text", "json", "verdicts", "valid"][usize::from(other / 16) % 4];
    let flags = format!(
        "{} {} --output {output}",
        RULES[usize::from(*rules) % RULES.len()],
        INPUT[usize::from(other % 16)]
    );
    let ran = run(&flags, input, 1);
    if output == "verdicts" {
        assert_eq!(
            ran.status == 0,
            ran.out.lines().all(|line| line == "VALID") && !ran.out.is_empty()
        );
    } else if output == "json" {
        ran.out
            .lines()
            .for_each(|line| _ = serde_json::from_str::<serde_json::Value>(line).unwrap());
    }
}
