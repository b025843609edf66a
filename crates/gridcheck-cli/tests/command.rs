//! The command as a process: files, pipes, streams that fail, and the examples in the docs.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const GOOD: &str = "4213134221343421";
const BAD: &str = "4213134221343412";
const PUZZLE: &str = "4..3.34..13.3..1";

fn gridcheck(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    command.args(flags.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn piped(command: &mut Command, input: &str) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let Output { status, stdout, stderr } = std::thread::scope(|scope| {
        scope.spawn(move || _ = stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

fn with_files(flags: &str, files: &[(&str, &str)]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    piped(gridcheck(flags).current_dir(&folder), "")
}

#[test]
fn output_is_the_same_from_files_and_pipes_on_any_threads_and_instruction_set() {
    let record = |at: usize| match at % 97 {
        0 => format!("\"two\nlines\",{PUZZLE},{BAD}\r\n"),
        1 => "cut,4213\r\n".into(),
        _ => format!("{at},{PUZZLE},{GOOD}\r\n"),
    };
    let numbers = |at: usize| {
        format!(
            "{}\n",
            (0..300).map(|k| ((at + k) % 300 + 1).to_string()).collect::<Vec<_>>().join(",")
        )
    };
    let records: String = (2..40_000).map(record).collect();
    let matrices = "[[1, 2], [2, 1]]\n[[1, 2], [1, 2]]\n".repeat(20_000);
    for text in [records, matrices, (0..299).chain([0]).map(numbers).collect()] {
        let (status, expected, _) = piped(&mut gridcheck("--output json --threads 1"), &text);
        assert!(status > 0 && expected.contains("INVALID"));
        for (threads, simd) in [(1, "avx512"), (2, "avx2"), (7, "scalar"), (3, "neon")] {
            let flags = format!("--output json --threads {threads}");
            assert!(
                piped(gridcheck(&flags).env("GRIDCHECK_SIMD", simd), &text).1 == expected,
                "{simd}"
            );
            let from_file = with_files(&format!("{flags} f"), &[("f", &text)]).1;
            assert!(
                from_file.replace("\"source\":\"f\"", "\"source\":\"-\"") == expected,
                "{threads}"
            );
        }
    }
}

#[test]
fn threads_share_a_large_square_and_miss_nothing() {
    const ORDER: usize = 1100;
    let cell = |index: usize| ((index / ORDER + index) % ORDER + 1).to_string();
    let last = ORDER * ORDER - 1;
    for (swap, status) in
        [((0, 0), 0), ((0, 1), 1), ((last, last - 1), 1), ((last, last - ORDER), 1)]
    {
        let mut cells = Vec::from_iter((0..=last).map(cell));
        cells.swap(swap.0, swap.1);
        let text = String::from_iter(cells.chunks(ORDER).map(|row| row.join(",") + "\n"));
        assert_eq!(piped(&mut gridcheck("--quiet --threads 2"), &text).0, status, "{swap:?}");
    }
}

#[test]
fn a_file_of_regions_holds_one_map_or_one_for_each_grid() {
    let grids = "1 2 3\n3 1 2\n2 3 1\n\n1 2 3\n2 3 1\n3 1 2\n";
    let (jigsaw, rows) = ("aab\nabb\nccc\n\n", "0,0,0\n1,1,1\n2,2,2\n\n");
    for (maps, status, verdicts) in [
        (jigsaw.to_owned(), 1, "VALID\nINVALID\n"),
        (rows.replace(',', "").repeat(2), 0, "VALID\nVALID\n"),
        ("[[[0,0,1],[0,1,1],[2,2,2]], [[0,0,0],[0,1,1],[2,2,2]]]".into(), 2, "VALID\nERROR\n"),
        (rows.repeat(3), 2, "VALID\nVALID\nERROR\n"),
        ("ab\nab\n".into(), 2, "ERROR\nERROR\n"),
        ("aab\naab\nccc\n".into(), 2, ""),
        (String::new(), 2, ""),
    ] {
        let ran = with_files("--output verdicts --regions-file m g", &[("g", grids), ("m", &maps)]);
        assert_eq!((ran.0, &*ran.1), (status, verdicts), "{maps}: {}", ran.2);
    }
    let mut from_pipe = gridcheck("--regions-file - --output verdicts --grid");
    assert_eq!(piped(from_pipe.arg(grids), jigsaw).1, "VALID\nINVALID\n");
}

#[test]
fn a_file_of_clues_binds_every_grid() {
    let grids = format!("{GOOD}\n").repeat(3) + "2413134221344231\n1234214334124321\n";
    for (clues, status, verdicts) in [
        ("# the corner\r\nless r1c1 r1c2\r\n", 1, "INVALID\nINVALID\nINVALID\nINVALID\nVALID\n"),
        ("less r1c1 r1c5", 2, &"ERROR\n".repeat(5)),
        ("more r1c1 r1c2", 2, ""),
        ("", 2, ""),
        (" \r\n", 2, ""),
        ("[]\n", 1, "VALID\nVALID\nVALID\nINVALID\nVALID\n"),
    ] {
        let ran = with_files("--output verdicts --clues-file c g", &[("g", &grids), ("c", clues)]);
        assert_eq!((ran.0, &*ran.1), (status, verdicts), "{clues}: {}", ran.2);
    }
}

#[test]
fn claims_pair_up_with_a_file_of_puzzles() {
    let puzzles = format!("123....4........\n{PUZZLE}\n{PUZZLE}\n");
    let in_rows = "4 2 1 3\n1 3 4 2\n2 1 3 4\n3 4 2 1";
    for answers in [format!("Sorry\n{GOOD}\nSorry\n"), format!("Sorry\n\n{in_rows}\n\nSorry\n")] {
        let flags = "--no-solution Sorry --sudoku --output verdicts --givens-file p a";
        let ran = with_files(flags, &[("a", &answers), ("p", &puzzles)]);
        assert_eq!((ran.0, &*ran.1), (1, "VALID\nVALID\nINVALID\n"), "{answers}: {}", ran.2);
    }
}

#[test]
fn a_puzzle_that_was_misread_proves_no_claim() {
    let claim = |flags: &str, puzzle: &str| {
        let record = format!(r#"{{"puzzle": {puzzle}, "answer": "UNSAT"}}"#);
        let flags = format!("--no-solution UNSAT --givens puzzle --field answer {flags}");
        piped(gridcheck(&flags).args(["--output", "verdicts"]), &record).1
    };
    let nines_for_blanks = "[[1,9,9],[9,9,9],[9,9,9]]";
    assert_eq!(claim("", nines_for_blanks), "ERROR\n");
    assert_eq!(claim("--blank 9", nines_for_blanks), "INVALID\n");
    assert_eq!(claim("", "[[1,0,0],[0,0],[0,0,0]]"), "ERROR\n");
    assert_eq!(claim("--symbols=-3..", "[[-1,9,9],[9,9,9],[9,9,9]]"), "ERROR\n");
    assert_eq!(claim("--symbols=-3..", "[[-1,-1,0],[0,0,0],[0,0,0]]"), "VALID\n");
    assert_eq!(claim("", "[[1,1,0],[0,0,0],[0,0,0]]"), "VALID\n");
}

#[test]
fn flags_with_no_meaning_together_are_refused() {
    for flags in [
        "--rectangle --sudoku",
        "--rectangle --require group",
        "--rectangle --orthogonal 2",
        "--rectangle --partial",
        "--regions m --require windows",
        "--require symmetric --solvable",
        "--require reduced --symbols any",
        "--require idempotent --graeco",
        "--orthogonal 2 --minimal",
        "--orthogonal 1",
        "--graeco --symbols 0..",
        "--graeco --givens 1",
        "--long a,b",
        "--long a,b,c --field d",
        "--require knight",
    ] {
        let (status, out, err) = piped(gridcheck(flags).args(["--grid", "[[1]]"]), "");
        let first = flags.split(' ').next().unwrap();
        assert!(status == 2 && out.is_empty() && err.contains(first), "{flags}: {err}");
    }
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let (status, out, err) = with_files(
        "--output verdicts a missing empty . b",
        &[("a", GOOD), ("empty", ""), ("b", BAD)],
    );
    assert_eq!((status, &*out), (2, "VALID\nERROR\nERROR\nERROR\nINVALID\n"));
    assert!(err.contains("missing: cannot be read") && err.contains("empty: no grid"), "{err}");
    assert!(with_files("[[1]]", &[]).2.contains("--grid"));
}

#[test]
fn verdicts_are_counted_by_file() {
    let (one, two) = (format!("m,grid\nx,{GOOD}\nx,{BAD}\n"), format!("m,grid\ny,{GOOD}\n"));
    let files = [("one", &*one), ("two", &*two)];
    let (status, out, _) = with_files("--by-file --by m one two lost", &files);
    let rows =
        Vec::from_iter(out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    for row in ["one x 2 1 50.0% 1 0", "two y 1 1 100.0% 0 0", "lost (none) 1 0 0.0% 0 1"] {
        assert!(status == 2 && rows.contains(&row.into()), "{out}");
    }
    let (_, out, _) = with_files("--by-file --by m --output json two", &files);
    assert!(out.contains(r#""by":{"file":"two","m":"y"}"#), "{out}");
}

#[test]
fn one_long_name_does_not_widen_the_table() {
    let rows = String::from_iter((0..100).map(|model| format!("m{model},{GOOD}\n")));
    let input = format!("model,grid\n{rows}{},{GOOD}\n", "x".repeat(50_000));
    let (status, out, _) = piped(&mut gridcheck("--by model"), &input);
    assert!(status == 0 && (50_000..55_000).contains(&out.len()), "{}", out.len());
}

#[test]
fn a_prompt_in_another_file_may_not_open_the_thinking() {
    let prompts = format!("{{\"p\": \"{PUZZLE} <think>\"}}\n");
    let replies = format!("{{\"r\": \"{GOOD}\"}}\n");
    let flags = "--extract --field r --givens p --givens-file prompts replies";
    let (status, _, err) = with_files(flags, &[("prompts", &prompts), ("replies", &replies)]);
    assert!(status == 2 && err.contains("--answer-after"), "{err}");
}

#[test]
fn a_folder_is_refused_with_advice() {
    let (status, _, err) = with_files(".", &[("good.txt", GOOD)]);
    assert!(status == 2 && err.contains("folder") && err.contains("files"), "{err}");
}

#[test]
fn a_file_of_puzzles_must_match_the_answers() {
    let answers = format!("{GOOD}\n{GOOD}\n");
    let with_puzzles = |puzzles: &str| {
        let (status, out, _) =
            with_files("--output verdicts --givens-file p a", &[("a", &answers), ("p", puzzles)]);
        (status, out.lines().map(|line| &line[..1]).collect::<String>())
    };
    assert_eq!(with_puzzles(&format!("[\"{PUZZLE}\", \"1...............\"]")), (1, "VI".into()));
    assert_eq!(with_puzzles(&format!("{PUZZLE}\n{PUZZLE}\n")), (0, "VV".into()));
    assert_eq!(with_puzzles(PUZZLE), (2, "VE".into()));
    assert_eq!(with_puzzles(&format!("{PUZZLE}\n").repeat(3)), (2, "VVE".into()));
    assert_eq!(with_puzzles(&format!("{PUZZLE}\n4..3\n{PUZZLE}")), (2, "VEE".into()));
    let labels = |puzzle| {
        with_files("--symbols any --givens-file p a", &[("a", "x y\ny x\n"), ("p", puzzle)]).0
    };
    assert_eq!([labels(". y\n. .\n"), labels("y .\n. .\n")], [0, 1]);
}

#[test]
fn a_slow_writer_sees_each_verdict_before_its_next_grid() {
    for (format, grid) in [
        ("lines", format!("{GOOD}\n")),
        ("rows", "4213\n1342\n2134\n3421\n".into()),
        ("json", format!("{{\"grid\":\"{GOOD}\"}}\n")),
    ] {
        let mut child =
            gridcheck(&format!("--format {format} --order 4 --output verdicts")).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, verdicts) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        for _ in 0..3 {
            stdin.write_all(grid.as_bytes()).unwrap();
            assert_eq!(
                verdicts.recv_timeout(Duration::from_secs(60)).as_deref(),
                Ok("VALID"),
                "{format}"
            );
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_file_that_shrinks_while_it_is_read_is_an_error() {
    for threads in [1, 4] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let line = format!("{GOOD}\n");
        std::fs::write(&file, line.repeat(1 << 20)).unwrap();
        let mut child = gridcheck(&format!("--output verdicts --threads {threads}"))
            .arg(file.path())
            .spawn()
            .unwrap();
        // The pipe is full long before the middle of the file, so the command waits here.
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 6]).unwrap();
        file.as_file().set_len((line.len() as u64) << 19).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("shrank"));
    }
}

#[test]
fn expect_counts_over_all_sources() {
    let status = |flags| with_files(flags, &[("a", GOOD), ("b", &format!("{GOOD}\n\n{GOOD}"))]).0;
    assert_eq!(["--expect 3 a b", "--expect 4 a b", "--expect 2 a b"].map(status), [0, 2, 2]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = gridcheck("--output verdicts").spawn().unwrap();
    let (mut stdin, block) = (child.stdin.take().unwrap(), format!("{GOOD}\n").repeat(1000));
    std::thread::spawn(move || while stdin.write_all(block.as_bytes()).is_ok() {});
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for flags in ["--output text", "--output json", "--man"] {
        let (status, _, err) =
            piped(gridcheck(flags).stdout(std::fs::File::create("/dev/full").unwrap()), GOOD);
        assert!(status == 2 && err.contains("No space left"), "{err}");
    }
}

#[test]
fn quiet_prints_errors_only() {
    assert_eq!(piped(&mut gridcheck("--quiet"), BAD), (1, String::new(), String::new()));
    let (status, out, err) = piped(&mut gridcheck("--quiet"), &format!("{GOOD}\n{GOOD}\n42"));
    assert!(
        status == 2 && out.is_empty() && err.lines().count() == 1 && err.contains("-:3"),
        "{err}"
    );
}

#[test]
fn twenty_failures_and_violations_are_shown_without_all() {
    let many = format!("{BAD}\n").repeat(30);
    let shown = |flags| piped(&mut gridcheck(flags), &many).1.matches("INVALID").count();
    assert_eq!([shown(""), shown("--all")], [20, 30]);
    let wrong = "x".repeat(81);
    let json = |flags| piped(&mut gridcheck(flags), &wrong).1;
    let (capped, all) = (json("--output json"), json("--output json --all"));
    assert_eq!([capped.matches("\"rule\"").count(), all.matches("\"rule\"").count()], [20, 81]);
    assert!(capped.contains("\"truncated\":true") && all.contains("\"truncated\":false"));
}

#[test]
fn colour_can_be_forced_and_forbidden() {
    let is_coloured = |command: &mut Command| piped(command, BAD).1.contains('\u{1b}');
    assert!(!is_coloured(&mut gridcheck("")));
    assert!(is_coloured(gridcheck("").env("CLICOLOR_FORCE", "1")));
    assert!(!is_coloured(gridcheck("").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")));
}

#[test]
fn help_completions_and_the_man_page_list_the_flags() {
    for flags in ["--help", "--completions bash", "--completions fish", "--man"] {
        let (status, out, _) = piped(&mut gridcheck(flags), "");
        assert!(status == 0 && out.replace('\\', "").contains("givens-file"), "{flags}");
    }
    for flags in [
        "--box 2x3 --order 9",
        "--order 32769",
        "--sudoku --order 7",
        "--symbols 1..9",
        "--threads 0",
    ] {
        assert_eq!(piped(&mut gridcheck(flags), GOOD).0, 2, "{flags}");
    }
}

/// Each `$ command` in a `console` block prints what stands under it, notes included.
#[test]
#[cfg(unix)]
fn the_examples_in_the_docs_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // A packaged crate has the README beside it, and no other docs.
    let pages = [
        "README.md",
        "../../README.md",
        "../../docs/usage.md",
        "../../docs/formats.md",
        "../../docs/answers.md",
        "../../docs/rules.md",
        "../../docs/clues.md",
        "../../docs/repeats.md",
    ];
    let text: String =
        pages.iter().filter_map(|page| std::fs::read_to_string(root.join(page)).ok()).collect();
    let blocks = text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    let folder = Path::new(env!("CARGO_BIN_EXE_gridcheck")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let scratch = tempfile::tempdir().unwrap();
    for (line, expected) in examples.iter().filter_map(|example| example.split_once('\n')) {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {line}")])
            .env("PATH", &path)
            .env("NO_COLOR", "1")
            .current_dir(&scratch);
        assert_eq!(String::from_utf8(shell.output().unwrap().stdout).unwrap(), expected, "{line}");
    }
}
