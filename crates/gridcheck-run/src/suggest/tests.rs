use gridcheck_read::Setting;
use serde_json::json;

use super::{Suggestion, suggest};
use crate::{Request, Text};

const PUZZLE: &str = "2 . .\n. . .\n. . .\n";
const ANSWER: &str = "1 2 3\n2 3 1\n3 1 2\n";

fn for_text(text: &str, request: Request, settled: &[Setting]) -> Suggestion {
    let origin = Text { name: String::new(), bytes: text.as_bytes().into() };
    suggest(&[&origin], Some(text), request, settled)
}

fn untold(text: &str) -> Suggestion {
    for_text(text, Request::default(), &[])
}

/// The choices in order of their names, as in `extract field=reply`.
fn choices(suggestion: &Suggestion) -> String {
    let mut words = Vec::from_iter(suggestion.choices.iter().map(|choice| {
        let value = choice.value.as_ref().map(|value| format!("={value}"));
        choice.setting.spelled('-') + &value.unwrap_or_default()
    }));
    words.sort();
    words.join(" ")
}

/// A square whose rows are shifted by one, which is no Sudoku.
fn cyclic(order: usize) -> String {
    let row =
        |row: usize| Vec::from_iter((0..order).map(|at| ((row + at) % order + 1).to_string()));
    (0..order).map(|own| row(own).join(" ") + "\n").collect()
}

#[test]
fn settings_follow_from_what_the_cells_look_like() {
    let cases = [
        (ANSWER, ""),
        (PUZZLE, "partial"),
        (&cyclic(9), "sudoku"),
        ("0 1 2\n1 2 0\n2 0 1\n", "symbols=0.."),
        ("A1 B2 C3\nB3 C1 A2\nC2 A3 B1\n", "graeco"),
        ("P1 P2 P3\nA B C\nB C A\nC A B\nC B A\nA C B\nB A C\n", "rectangle symbols=any"),
        ("P1 P2\n1 2\n2 1\n2 1\n1 2\n", "rectangle"),
        ("Subject,P1,P2,P3\n1,1,2,3\n2,2,3,1\n3,3,1,2\n4,3,2,1\n5,1,3,2\n6,2,1,3\n", "rectangle"),
        ("Subject P1 P2\n1 1 2\n2 2 1\n3 2 2\n4 1 2\n", "rectangle"),
        ("- < -   -\n        v\n- > -   -\n\n-   3   -\n", "blank=- partial"),
        ("x < x   x\n        v\nx > x   x\n\nx   3   x\n", "blank=x partial"),
    ];
    for (text, expected) in cases {
        let found = untold(text);
        assert_eq!((&*choices(&found), found.question), (expected, None), "{text}");
    }
}

#[test]
fn what_the_user_has_settled_stays() {
    assert_eq!(choices(&for_text(PUZZLE, Request::default(), &[Setting::Partial])), "");
    let request = Request { field: Some("said".into()), ..Request::default() };
    let found = for_text(PUZZLE, request, &[Setting::Field]);
    assert_eq!((&*choices(&found), found.absent), ("partial", vec![Setting::Field]));
}

#[test]
fn a_reply_is_paired_with_its_prompt_and_its_clues() {
    let (asked, said) = (format!("Solve:\n{PUZZLE}"), format!("So:\n{ANSWER}"));
    let turn = |role: &str, content: &str| json!({"role": role, "content": content});
    let cases = [
        (
            json!({"prompt": asked, "response": turn("assistant", &said)}),
            "extract field=response givens=prompt",
        ),
        (
            json!({"messages": [turn("user", &asked)], "response": said}),
            "extract field=response givens=messages",
        ),
        (
            json!({"messages": [turn("user", &asked), turn("assistant", &said)]}),
            "extract field=messages givens=messages",
        ),
        (
            json!({"prompt": asked, "reply": said, "cages": "cage 9 r1c1 r1c2"}),
            "clues=cages extract field=reply givens=prompt",
        ),
    ];
    for (record, expected) in cases {
        assert_eq!(choices(&untold(&format!("{record}\n{record}\n"))), expected, "{record}");
    }
}

#[test]
fn the_order_of_a_log_does_not_matter() {
    let record = |order: usize, is_empty: bool| {
        let prompt = format!("Solve:\n{}", cyclic(order).replace(['1', '2'], "_"));
        let reply = if is_empty { String::new() } else { format!("So:\n{}", cyclic(order)) };
        json!({"prompt": prompt, "reply": reply}).to_string() + "\n"
    };
    let parts = [record(4, false).repeat(90), record(9, false), record(9, true).repeat(60)];
    for log in [parts.concat(), parts.into_iter().rev().collect()] {
        assert_eq!(choices(&untold(&log)), "extract field=reply givens=prompt sudoku");
    }
}

#[test]
fn a_titled_puzzle_and_lines_of_clues_go_with_the_answer() {
    let found = untold(&format!("Puzzle:\n{PUZZLE}Answer:\n{ANSWER}"));
    assert_eq!(choices(&found), "extract");
    assert_eq!(found.puzzle.unwrap()[0], ["2", "", ""]);
    let found = untold(&format!("{ANSWER}\nClues: cage 3 r1c1 r1c2\n- cgae 5 r2c1 r2c2\n"));
    assert_eq!(found.clues, ["cage 3 r1c1 r1c2", "cgae 5 r2c1 r2c2"]);
}

#[test]
fn doubt_ends_in_a_question() {
    let sparse = (".\t".repeat(15) + ".\n").repeat(16).replacen('.', "1", 1);
    for text in [&sparse, "0 1 2\n1 2 0\n2 0 0\n"] {
        assert!(untold(text).question.is_some(), "{text}");
    }
    let found = untold("Subject,Sequence,P1,P2\n1,AB,A,B\n2,BA,B,A\n3,AB,A,B\n4,BA,B,A\n");
    assert!(found.question.is_some());
    assert_eq!(found.table.unwrap().cells, [["A", "B"], ["B", "A"], ["A", "B"], ["B", "A"]]);
}

#[test]
fn a_chat_that_is_a_whole_record_is_paired_with_its_puzzle() {
    let chat = json!([
        {"role": "user", "content": format!("Solve:\n{PUZZLE}")},
        {"role": "assistant", "content": format!("So:\n{ANSWER}")},
    ]);
    for text in [format!("{chat:#}"), format!("{chat}\n{chat}\n")] {
        assert_eq!(choices(&untold(&text)), "extract field=. givens=.", "{text}");
    }
}

#[test]
fn answers_that_cannot_be_paired_end_in_a_question() {
    let other = PUZZLE.replace('2', "1");
    let pair = |puzzle: &str| format!("Puzzle:\n{puzzle}Answer:\n{ANSWER}");
    let texts = [
        pair(&other) + &pair(PUZZLE),
        format!("{PUZZLE}\n{ANSWER}"),
        format!("{ANSWER}\n{PUZZLE}"),
        format!("Answer:\n{ANSWER}\nPuzzle:\n{PUZZLE}"),
        format!("This is what I have got:\n{ANSWER}\nAnd this is where it came from:\n{PUZZLE}"),
    ];
    for text in texts {
        assert!(untold(&text).question.is_some(), "{text}");
        let rules = crate::request::Rules { partial: true, ..Default::default() };
        let answered = Request { rules, ..Request::default() };
        assert_eq!(for_text(&text, answered, &[Setting::Partial]).question, None);
    }
}

#[test]
fn clues_are_found_in_lists_as_people_write_them() {
    let clue = "cage 9 r1c1 r1c2";
    for line in ["1. @", "2) @.", "Clue 1: @", "Killer clues: @", "- `@`"] {
        assert_eq!(untold(&format!("{ANSWER}\n{}\n", line.replace('@', clue))).clues, [clue]);
    }
    for mistyped in ["x-sum 9 r1c1-r1c3", "r1c1 > r1c2"] {
        assert_eq!(untold(&format!("{ANSWER}\n{clue}\n{mistyped}\n")).clues, [clue, mistyped]);
    }
}

#[test]
fn a_lone_line_is_a_clue_if_it_is_written_like_one() {
    let clues = |line: &str| untold(&format!("{ANSWER}\n{line}\n")).clues;
    let meant = [
        "cgae 9 r1c1 r1c2",
        "thermos r1c1-r1c3",
        "cage 9 r1c1 and r1c2",
        "r1c1 > r1c2",
        "sum 3 r1c1 r1c2 # cage",
        "clues = ['cage 9 r1c1 r1c2']",
        "cage: 9 r1c1 r1c2",
        "less: r1c2 r1c1",
        "cage9 r1c1 r1c2",
        "cage 9+ r1c1 r1c2",
        "cage 9 rlc1 r1c2",
        "killer cage 9 r1c1 r1c2",
        "Cage 9 (r1c1, r1c2)",
        "cage r1c1 r1c2 = 9",
        "r1c1 + r1c2 = 9",
    ];
    meant.into_iter().for_each(|line| assert_eq!(clues(line), [line]));
    let prose = [
        "so r1c1 is 5",
        "Check r1c1.",
        "Check r1c1, r1c2.",
        "Place 4 r1c4",
        "Row 1: r1c1, r1c2",
        "# cage 9 r1c1 r1c2",
        "So r1c1 = 5, r1c2 = 3",
        "Placing r1c1=5, r1c2=3",
        "Sum r1c1 and r1c2",
        "r1c1 > 2, so it is 3",
    ];
    prose.into_iter().for_each(|line| assert!(clues(line).is_empty(), "{line}"));
}

#[test]
fn a_failure_beside_a_grid_is_no_prose() {
    let beside = |line: &str| choices(&untold(&format!("Here is what I got:\n{ANSWER}\n{line}\n")));
    for failure in ["No solution found", "Killed", "Time limit exceeded", "Could not solve it"] {
        assert_eq!(beside(failure), "", "{failure}");
    }
    assert_eq!(beside("No row has a repeat."), "extract");
}

/// Two records with these fields.
fn log(record: &serde_json::Value) -> String {
    format!("{record}\n{record}\n")
}

const ASKED: &str = "Solve:\n1 . . 4\n. 4 1 .\n. 1 4 .\n4 . . 1\n";
const SAID: &str = "So:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
const PACKED_PUZZLE: &str = "1..4.41..14.4..1";
const PACKED_ANSWER: &str = "1234341221434321";

#[test]
fn the_puzzle_is_the_field_that_holds_one() {
    let chat = json!([{"role": "user", "content": ASKED}]);
    let cases = [
        (json!({"prompt": "Solve it", "puzzle": PACKED_PUZZLE, "reply": SAID}), "puzzle"),
        (json!({"puzzle": PACKED_PUZZLE, "prompt": ASKED, "reply": SAID}), "prompt"),
        (json!({"question": "Solve it", "input": PACKED_PUZZLE, "reply": SAID}), "input"),
        (json!({"prompt": "Solve it", "messages": chat, "reply": SAID}), "messages"),
    ];
    for (record, field) in cases {
        let expected = format!("extract field=reply givens={field}");
        assert_eq!(choices(&untold(&log(&record))), expected, "{record}");
    }
    let whole = json!([{"role": "user", "content": ASKED}, {"role": "assistant", "content": SAID}]);
    for mut record in [json!({"prompt": ASKED, "reply": SAID}), json!({"messages": whole})] {
        for (puzzle, is_asked) in [("4..3.34..13.3...", true), (PACKED_PUZZLE, false)] {
            record["board"] = puzzle.into();
            assert_eq!(untold(&log(&record)).question.is_some(), is_asked, "{record}");
        }
    }
}

#[test]
fn a_chat_of_bare_grids_is_paired_too() {
    let chat = json!([
        {"role": "user", "content": PACKED_PUZZLE},
        {"role": "assistant", "content": PACKED_ANSWER},
    ]);
    assert_eq!(choices(&untold(&chat.to_string())), "extract field=. givens=.");
    let expected = "extract field=messages givens=messages";
    assert_eq!(choices(&untold(&log(&json!({"messages": chat})))), expected);
}

#[test]
fn a_titled_answer_may_be_unfinished_or_have_clues() {
    let (unfinished, clue) = (ANSWER.replacen('3', ".", 1), "cage 3 r1c1 r1c2\n");
    let texts = [
        format!("Puzzle:\n{PUZZLE}Answer:\n{unfinished}"),
        format!("Puzzle:\n{PUZZLE}{clue}Answer:\n{ANSWER}"),
        format!("Puzzle:\n{PUZZLE}\nAnswer:\n{ANSWER}\n{clue}"),
    ];
    for text in texts {
        let found = untold(&text);
        assert!(found.puzzle.is_some() && found.question.is_none(), "{text}");
    }
    assert_eq!(untold(&format!("Puzzle 1:\n{PUZZLE}Puzzle 2:\n{unfinished}")).puzzle, None);
}

#[test]
fn a_second_answer_beside_a_log_is_a_question_and_a_solution_is_not() {
    let chat = json!([{"role": "user", "content": ASKED}, {"role": "assistant", "content": SAID}]);
    for record in [json!({"messages": chat}), json!({"prompt": ASKED, "reply": SAID})] {
        let cases = [
            ("prediction", PACKED_ANSWER, true),
            ("prediction", SAID, true),
            ("guess", PACKED_ANSWER, true),
            ("model_solution", PACKED_ANSWER, true),
            ("corrected_answer", PACKED_ANSWER, true),
            ("correctAnswer", PACKED_ANSWER, false),
            ("solution", PACKED_ANSWER, false),
            ("expected_answer", SAID, false),
        ];
        for (name, value, is_asked) in cases {
            let mut record = record.clone();
            record[name] = value.into();
            assert_eq!(untold(&log(&record)).question.is_some(), is_asked, "{record}");
        }
    }
}

#[test]
fn clues_that_are_left_out_leave_the_puzzle_in() {
    let record = json!({"puzzle": PACKED_PUZZLE, "grid": PACKED_ANSWER, "c": "cage 9 r1c1 r1c2"});
    let found = for_text(&log(&record), Request::default(), &[Setting::Clues]);
    assert_eq!(choices(&found), "field=grid givens=puzzle");
}

#[test]
fn a_second_answer_in_a_column_that_is_long_empty_is_a_question() {
    let line = format!("{PACKED_PUZZLE},{PACKED_ANSWER},");
    let text = format!("prompt,response,prediction\n{}", format!("{line}\n").repeat(3000));
    assert!(untold(&format!("{text}{line}{PACKED_ANSWER}\n")).question.is_some());
}
