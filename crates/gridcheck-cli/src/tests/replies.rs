//! Replies in every form, with drafts and prose around them: only the final answer counts.

use fastrand::Rng;
use serde_json::json;

use super::verdicts;
use super::writers::Rows;

const FORMS: usize = 24;
const PROSE: [&str; 8] = [
    "Let me work through row 3, where 2 and 4 are missing.",
    "Each row must contain 1, 2, 3, 4 and so on, exactly once.",
    "Cell (2,3) can be {1, 4}; try 4 first.",
    "**Step 12:** check the 2x2 boxes -> all fine ✓",
    "That took 1500 tokens on 2024-01-01, or 0.3333333333333333 of the budget.",
    "Column 1: 4, 1, 2, 3",
    "The hard ones were:\n3, 1",
    "Hmm... I think x = 3 here.",
];

fn sudoku(side: usize, rng: &mut Rng) -> Rows {
    let order = side * side;
    let mut symbols: Vec<usize> = (1..=order).collect();
    rng.shuffle(&mut symbols);
    (0..order)
        .map(|row| {
            (0..order).map(|column| symbols[(row * side + row / side + column) % order]).collect()
        })
        .collect()
}

/// A blank is 0.
fn written(grid: &Rows, form: usize) -> String {
    let (order, side) = (grid.len(), grid.len().isqrt());
    let cell =
        |&cell: &usize| if cell == 0 { ["_", ".", "0"][form % 3].into() } else { cell.to_string() };
    let join =
        |row: &[usize], between: &str| row.iter().map(cell).collect::<Vec<_>>().join(between);
    let each = |between: &str, write: &dyn Fn(usize, &[usize]) -> String| {
        grid.iter()
            .enumerate()
            .map(|(index, row)| write(index + 1, row))
            .collect::<Vec<_>>()
            .join(between)
    };
    let rule = format!("|{}", "---|".repeat(order));
    let numbers: Vec<usize> = (1..=order).collect();
    let band = |number: usize, line: &'static str| {
        if number.is_multiple_of(side) && number < order { line } else { "" }
    };
    match form {
        0 => each("\n", &|_, row| join(row, " ")),
        1 => each("\n", &|_, row| join(row, "")),
        2 => format!("It is {}.", each("", &|_, row| join(row, ""))),
        3 => format!("```text\n{}\n```", each("\n", &|_, row| join(row, ","))),
        4 => format!("I get [{}] here.", each(", ", &|_, row| format!("[{}]", join(row, ", ")))),
        5 => format!(
            "int g[{order}][{order}] = {{\n{}\n}};",
            each(",\n", &|_, row| format!("  {{{}}}", join(row, ", ")))
        ),
        6 => each("\n", &|number, row| format!("Row {number}: {}", join(row, ", "))),
        7 => each("\n", &|number, row| format!("- **Row {number}:** {} ✓", join(row, " "))),
        8 => each("\n", &|number, row| format!("{number}. {}", join(row, " "))),
        9 => each("\n", &|_, row| format!("* **{}**", join(row, "** **"))),
        10 => format!(
            "|{}\n{rule}\n{}",
            " |".repeat(order),
            each("\n", &|_, row| format!("| {} |", join(row, " | ")))
        ),
        11 => format!(
            "| {} |\n{rule}\n{}",
            join(&numbers, " | "),
            each("\n", &|_, row| format!("| {} |", join(row, " | ")))
        ),
        12 => format!(
            "|   | {} |\n|---{rule}\n{}",
            join(&numbers, " | "),
            each("\n", &|number, row| format!("| {number} | {} |", join(row, " | ")))
        ),
        13 => format!(
            "\\[\n\\begin{{array}}{{|cc|cc|}}\n\\hline\n{} \\\\\n\\end{{array}}\n\\]",
            each(" \\\\ \\hline\n", &|_, row| join(row, " & "))
        ),
        14 => format!(
            "$\\begin{{bmatrix}}{}\\end{{bmatrix}}$",
            each("\\\\", &|_, row| format!("\\mathbf{{{}}}", join(row, "}&\\textcolor{red}{")))
        ),
        15 => each("\n", &|number, row| join(row, " ") + band(number, "\n")),
        16 => each("\n", &|number, row| {
            row.chunks(side).map(|part| join(part, " ")).collect::<Vec<_>>().join(" | ")
                + band(number, "\n------+------")
        }),
        17 => format!(
            "{{\"board\": [\n{}\n]}}",
            each(",\n", &|_, row| format!("  [\n    {}\n  ]", join(row, ",\n    ")))
        ),
        18 => {
            format!("So the answer is: {} and that is all.", each("\n", &|_, row| join(row, " ")))
        }
        19 => each(" ", &|_, row| join(row, "")),
        22 => each("\n", &|number, row| format!("{number}th row: {} - checked", join(row, " "))),
        23 => format!("answer={}", each("", &|_, row| join(row, ""))),
        20 => format!("rows = [{}]", each(", ", &|_, row| format!("\"{}\"", join(row, "")))),
        _ => each("\n", &|number, row| format!("{} (row {number} is done)", join(row, " "))),
    }
}

fn spoiled(grid: &Rows, rng: &mut Rng) -> Rows {
    let mut grid = grid.clone();
    let (row, column) = (rng.usize(..grid.len()), rng.usize(1..grid.len()));
    match rng.usize(..6) {
        0 => _ = grid[row].remove(column),
        1 => grid[row].push(1),
        2 => grid.truncate(rng.usize(grid.len() / 2..grid.len())),
        3 => grid.push(grid[row].clone()),
        _ => grid[row].swap(column - 1, column),
    }
    grid
}

#[test]
fn only_the_final_answer_counts() {
    let mut rng = Rng::with_seed(41);
    let mut records = Vec::new();
    for index in 0..FORMS * 120 {
        let grid = sudoku(2 + rng.usize(..2), &mut rng);
        let puzzle: Rows = grid
            .iter()
            .map(|row| row.iter().map(|&cell| if cell % 2 == 0 { 0 } else { cell }).collect())
            .collect();
        let (is_right, wrong) = (rng.bool(), spoiled(&grid, &mut rng));
        let (draft, last) = if is_right { (&wrong, &grid) } else { (&grid, &wrong) };
        let (draft, last) = (written(draft, rng.usize(..FORMS)), written(last, index % FORMS));
        let [before, after] = [(); 2].map(|()| PROSE[rng.usize(..PROSE.len())]);
        let reply = match rng.usize(..6) {
            0 => format!("<think>{before}\n<answer>{draft}</answer></think>\n{last}\n\n{after}"),
            1 => format!("{before}\n<answer>\n{last}\n</answer>\nBefore that I had:\n{draft}"),
            2 => format!("\\boxed{{{draft}}}\nNo, wait.\n\\boxed{{{last}}}\n{after}"),
            3 => format!("{last}\n<think>Or is it\n{draft}"),
            _ => format!("{before}\n\n{draft}\n\nThat was a draft. Again:\n{last}\n\n{after}"),
        };
        let prompt = format!(
            "For example:\n{}\nNow solve:\n{}\nUse <answer></answer> tags.",
            written(&grid, 0),
            written(&puzzle, rng.usize(..FORMS))
        );
        records.push((json!({"prompt": prompt, "reply": reply}), is_right));
    }
    let text: String = records.iter().map(|(record, _)| format!("{record}\n")).collect();
    let letters =
        verdicts("--sudoku --extract --field reply --givens prompt", text.as_bytes()).letters();
    assert_eq!(letters.len(), records.len());
    let misjudged = records
        .iter()
        .zip(letters.chars())
        .filter(|((_, is_right), letter)| *letter != if *is_right { 'V' } else { 'I' });
    let misjudged: Vec<String> =
        misjudged.map(|((record, _), letter)| format!("{letter} {record}")).collect();
    assert!(
        misjudged.is_empty(),
        "{} misjudged:\n{}",
        misjudged.len(),
        misjudged[..misjudged.len().min(12)].join("\n")
    );
}

#[test]
fn a_first_reply_may_be_longer_than_any_sample() {
    let reply = "Hmm.".repeat(5 << 18) + " 4213134221343421";
    for text in [
        format!("{}\n", json!({"a": reply, "b": "4..3.34..13.3..."})),
        format!("a,b\n\"{reply}\",4..3.34..13.3...\n"),
    ] {
        assert_eq!(verdicts("--extract --field a --givens b", text.as_bytes()).letters(), "V");
    }
}

#[test]
fn every_form_is_found_without_a_puzzle() {
    let mut rng = Rng::with_seed(42);
    for (form, side) in (0..FORMS).flat_map(|form| [(form, 2), (form, 3)]) {
        let (grid, mut wrong) = (sudoku(side, &mut rng), sudoku(side, &mut rng));
        wrong[1].swap(0, 1);
        for (draft, last, letter) in [(&wrong, &grid, "V"), (&grid, &wrong, "I")] {
            let text = format!(
                "Perhaps this:\n{}\nOr rather:\n{}\nDone.",
                written(draft, 0),
                written(last, form)
            );
            assert_eq!(verdicts("--sudoku --extract", text.as_bytes()).letters(), letter, "{text}");
        }
    }
}

/// A Sudoku, and a puzzle that keeps its first row and about half of the other cells.
fn with_puzzle(side: usize, rng: &mut Rng) -> (Rows, Rows) {
    let grid = sudoku(side, rng);
    let mut puzzle = grid.clone();
    puzzle[1..].iter_mut().flatten().step_by(2).for_each(|cell| *cell = 0);
    (grid, puzzle)
}

/// The puzzle as a prompt may have it: whole, or damaged in some way.
fn stated(puzzle: &Rows, is_damaged: bool, rng: &mut Rng) -> String {
    let (packed, rows) = (written(puzzle, 2), written(puzzle, 0));
    match rng.usize(..5) {
        _ if !is_damaged => written(puzzle, rng.usize(..FORMS)),
        0 => packed.replacen('0', "", rng.usize(1..4)),
        1 => packed.replace('0', ["X", "?", "*", "-"][rng.usize(..4)]),
        2 => rows.replace('_', ["X", "?", "*", "-"][rng.usize(..4)]),
        3 => written(puzzle, 1).replace('.', "x"),
        _ => written(&puzzle[..puzzle.len() - 1].to_vec(), 0),
    }
}

#[test]
fn only_an_answer_to_the_prompts_own_puzzle_is_right() {
    let mut rng = Rng::with_seed(43);
    let (mut text, mut allowed) = (String::new(), Vec::new());
    for _ in 0..600 {
        let (side, is_damaged) = (2 + rng.usize(..2), rng.usize(..3) == 0);
        let (solution, puzzle) = with_puzzle(side, &mut rng);
        let mut parts = vec![format!("Solve this:\n{}", stated(&puzzle, is_damaged, &mut rng))];
        let mut copies = Vec::new();
        for _ in 0..rng.usize(..3) {
            let (grid, example) = with_puzzle(side, &mut rng);
            let [asked, solved] = [&example, &grid].map(|rows| written(rows, rng.usize(..FORMS)));
            if grid != solution {
                parts.push(format!("For example:\n{asked}\nhas this one:\n{solved}"));
                copies.push(grid);
            }
        }
        let samples = ["Write it as <answer>1234...</answer>", "Begin like so:\n1 2 _ 4\n3 _"];
        parts.extend(samples.into_iter().filter(|_| rng.bool()).map(String::from));
        rng.shuffle(&mut parts);
        let prompt = match rng.bool() {
            true => json!(parts.join("\nNext.\n")),
            false => parts.iter().map(|part| json!({"role": "user", "content": part})).collect(),
        };
        let right = (solution, if is_damaged { "E" } else { "V" });
        let wrong = copies.into_iter().map(|grid| (grid, if is_damaged { "E" } else { "I" }));
        for (grid, letter) in wrong.chain([right]) {
            let record = json!({"prompt": prompt, "reply": written(&grid, rng.usize(..FORMS))});
            text += &format!("{record}\n");
            allowed.push(letter);
        }
    }
    let flags = "--sudoku --extract --field reply --givens prompt";
    let letters = verdicts(flags, text.as_bytes()).letters();
    assert_eq!(letters.len(), allowed.len());
    let records = text.lines().zip(letters.chars()).zip(allowed);
    let misjudged = records.filter(|((_, letter), allowed)| !allowed.contains(*letter));
    let misjudged =
        Vec::from_iter(misjudged.map(|((record, letter), _)| format!("{letter} {record}")));
    assert!(misjudged.is_empty(), "{} misjudged:\n{}", misjudged.len(), misjudged.join("\n"));
}

#[test]
fn a_grid_or_a_prompt_past_its_limit_is_an_error() {
    let long_line = format!("It is {}1", "1,".repeat(1 << 22));
    let many = json!({"prompt": "Solve 4..3.34..13.3...\n".repeat(1025), "reply": ""}).to_string();
    for (flags, text, says) in [
        ("--extract --order 4", long_line, "4,194,304"),
        ("--extract", ("1 ".repeat(2049) + "\n").repeat(2049), "4,194,304"),
        ("--extract --field reply --givens prompt", many, "1024"),
    ] {
        let ran = verdicts(flags, text.as_bytes());
        assert!(ran.status == 2 && ran.err.contains(says), "{ran:?}");
    }
}

#[test]
fn thinking_tools_and_examples_are_never_the_answer() {
    const PUZZLE: &str = "4..3.34..13.3...";
    const RIGHT: &str = "4213134221343421";
    let say = |role: &str, content: &str| json!({"role": role, "content": content});
    let check = |prompt: &str, reply: &serde_json::Value| {
        let record = json!({"p": prompt, "r": reply}).to_string();
        verdicts("--sudoku --extract --field r --givens p", record.as_bytes()).letters()
    };
    let thought = |content, thought| json!({"role": "assistant", "content": content, "reasoning_content": thought});
    let saved = |roles: [&str; 2]| {
        let [first, last] = roles;
        format!(
            "[{{'role': '{first}', 'content': 'Hm'}}, {{'role': '{last}', 'content': '{RIGHT}'}}]"
        )
    };
    for reply in [
        json!({"index": 0, "message": thought("No idea", RIGHT)}),
        json!([{"text": RIGHT, "thought": true}]),
        json!([{"type": "function_call_output", "output": RIGHT}]),
        json!([{"toolResult": {"content": [{"text": RIGHT}]}}]),
        json!([say("assistant", "No idea"), {"tool_call_id": "1", "content": RIGHT}]),
        json!({"role": "assistant", "content": {"type": "thinking", "text": RIGHT}}),
        json!([say("user", PUZZLE), say("assistant", "<think>"), say("assistant", RIGHT)]),
        json!([say("user", "Go\n<think>"), say("assistant", RIGHT), say("user", "Thanks")]),
        json!(saved(["assistant", "tool"])),
        json!(saved(["user", "assistant"]) + "\n# Final: 4213134221343412"),
        json!(saved(["user", "assistant"]) + " // [4213134221343412]"),
        json!(saved(["user", "assistant"]).replace(']', ", {'role': 'assi")),
        json!(format!("analysis**Plan** {RIGHT}")),
        json!(format!("<|channel|>analysis<|message|>No <|channel|>final yet: {RIGHT}")),
    ] {
        assert_eq!(check(PUZZLE, &reply), "I", "{reply}");
    }
    for reply in [
        json!({"index": 0, "message": thought(RIGHT, "4213134221343412")}),
        json!([{"type": "ai", "data": {"content": RIGHT}}]),
        json!({"role": "assistant", "content": [{"type": "text", "text": {"value": RIGHT}}]}),
        json!(saved(["user", "assistant"])),
    ] {
        assert_eq!(check(PUZZLE, &reply), "V", "{reply}");
    }
    let chat = json!([say("user", PUZZLE), say("assistant", RIGHT)]);
    assert_eq!(check(&format!("{PUZZLE}\n<think>"), &chat), "I");
    let prompt = format!("{}\n# Now solve 34..213.421...42", json!([say("user", PUZZLE)]));
    assert_eq!(check(&prompt, &json!(RIGHT)), "I");
    let prompt = format!("{PUZZLE}\ngives {RIGHT}.\nNow <answer>34..213.421...42</answer>");
    assert_eq!(check(&prompt, &json!(RIGHT)), "E");
}
