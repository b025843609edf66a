//! Which field of a record is checked, and which is its puzzle. The same for text and JSON.

use gridcheck_common::{Alphabet, BLANK, Cells, quote};

use super::{Options, text};

/// What the sample shows of one field.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub name: Option<String>,
    /// It holds a grid, or a damaged one, in some record.
    pub holds_grid: bool,
    blanks: usize,
    cells: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub grid: usize,
    pub givens: Option<usize>,
    /// The user named the field, so other fields may hold grids too.
    pub by_user: bool,
}

impl Field {
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn count_blanks(&mut self, cells: &Cells) {
        self.blanks += cells.codes.iter().filter(|&&code| code == BLANK).count();
        self.cells += cells.codes.len();
    }

    fn lowercase(&self) -> String {
        self.name.as_deref().unwrap_or_default().to_lowercase()
    }

    fn has_puzzle_name(&self) -> bool {
        ["puzzle", "quiz", "question"].iter().any(|start| self.lowercase().starts_with(start))
    }

    fn has_more_blanks_than(&self, other: &Self) -> bool {
        self.blanks as u128 * other.cells.max(1) as u128 > other.blanks as u128 * self.cells as u128
    }
}

/// `answer`, `prediction`, `output` or `result`; also as a plural, or as the last of several words.
pub fn is_answer_name(name: &str) -> bool {
    let last = name.rsplit(['_', ' ', '-', '.']).next().unwrap_or(name).to_lowercase();
    ["answer", "prediction", "output", "result"].contains(&last.strip_suffix('s').unwrap_or(&last))
}

pub fn names_a_grid(text: &str) -> bool {
    const WORDS: [&str; 13] = [
        "puzzle",
        "quiz",
        "question",
        "solution",
        "answer",
        "prediction",
        "output",
        "result",
        "grid",
        "board",
        "sudoku",
        "square",
        "matri",
    ];
    let text = text.to_lowercase();
    WORDS.iter().any(|word| text.contains(word))
}

/// Whether a field that is named like a grid has failed to hold one. One such record says too little.
pub fn is_failed_grid(name: &str, text: &str) -> bool {
    names_a_grid(name) && !is_answer_name(name) && (text.is_empty() || text::reports_failure(text))
}

/// `"answer"` for a field with a name, and `2` for one without.
pub fn title(name: Option<&str>, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| (index + 1).to_string(), quote)
}

pub fn unchecked_grid(title: &str) -> String {
    format!("field {title} holds a grid too; name the fields to check with --field and --givens")
}

fn list(fields: &[Field], indexes: impl IntoIterator<Item = usize>) -> String {
    let titles =
        indexes.into_iter().take(30).map(|index| title(fields[index].name.as_deref(), index));
    titles.collect::<Vec<_>>().join(", ")
}

/// The field that the user means by a number from 1, or by a name in any case.
pub fn find(fields: &[Field], wanted: &str) -> Result<usize, String> {
    let by = |matches: &dyn Fn(&Field) -> bool| {
        (0..fields.len()).filter(|&i| matches(&fields[i])).collect()
    };
    let mut found: Vec<usize> = by(&|field| field.lowercase() == wanted.to_lowercase());
    if found.len() > 1 {
        found = Some(by(&|field| field.name.as_deref() == Some(wanted)))
            .filter(|exact| exact.len() == 1)
            .unwrap_or(found);
    }
    match (wanted.parse::<usize>(), &found[..]) {
        (Ok(number), _) if (1..=fields.len()).contains(&number) => Ok(number - 1),
        (_, &[index]) => Ok(index),
        (_, []) => Err(format!(
            "there is no field {}; the fields are {}",
            quote(wanted),
            list(fields, 0..fields.len())
        )),
        _ => Err(format!("several fields are named {}; give its number", quote(wanted))),
    }
}

pub fn choose(fields: &[Field], options: &Options) -> Result<Choice, String> {
    let givens = options.givens.map(|wanted| find(fields, wanted)).transpose()?;
    if let Some(wanted) = options.field {
        let grid = find(fields, wanted)?;
        if givens == Some(grid) {
            return Err("--field and --givens name the same field".into());
        }
        return Ok(Choice { grid, givens, by_user: true });
    }
    let is_answer = |field: &Field| field.name.as_deref().is_some_and(is_answer_name);
    let is_grid = |&index: &usize| {
        (fields[index].holds_grid || is_answer(&fields[index])) && Some(index) != givens
    };
    let grids: Vec<usize> = (0..fields.len()).filter(is_grid).collect();
    let pair = match (&grids[..], givens) {
        (&[grid], _) => return Ok(Choice { grid, givens, by_user: false }),
        ([], _) => {
            return Err(format!(
                "no field holds a grid to check; the fields are {}",
                list(fields, 0..fields.len())
            ));
        }
        (&[first, second], None) if options.role != Role::Answers => {
            let (a, b) = (&fields[first], &fields[second]);
            match (a.has_puzzle_name(), b.has_puzzle_name()) {
                (true, false) => Some((first, second)),
                (false, true) => Some((second, first)),
                _ => (a.has_more_blanks_than(b) && !is_answer(a)).then_some((first, second)),
            }
        }
        _ => None,
    };
    let grids = list(fields, grids);
    match (pair, options.role) {
        (Some((puzzle, _)), Role::Puzzles) => {
            Ok(Choice { grid: puzzle, givens: None, by_user: true })
        }
        (Some((puzzle, answer)), _) => {
            Ok(Choice { grid: answer, givens: Some(puzzle), by_user: false })
        }
        (None, Role::Puzzles) => {
            Err(format!("the fields {grids} could each be the puzzle; name it with --givens"))
        }
        (None, _) => Err(format!(
            "the fields {grids} could each be the grid to check; name it with --field, and its puzzle with --givens"
        )),
    }
}

/// What the grids of a source are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Grids to check, with their puzzles if the records have any.
    Alone,
    /// Answers whose puzzles are in another file.
    Answers,
    /// That other file.
    Puzzles,
}

/// "field "solution" against the puzzle in field "quiz"".
pub fn describe(grid: String, givens: Option<String>) -> String {
    let puzzle = givens.map(|title| format!(" against the puzzle in field {title}"));
    format!("field {grid}{}", puzzle.unwrap_or_default())
}

/// Counts the blanks of a field that holds its grid as text.
pub fn sample_text(field: &mut Field, text: &str, order: usize, alphabet: &Alphabet) {
    if let Ok(flat) = gridcheck_common::packed::read(text, Some(order), alphabet) {
        field.count_blanks(&flat.cells);
    }
}
