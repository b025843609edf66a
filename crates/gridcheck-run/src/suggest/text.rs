//! Finds the grids inside a chat reply or a program.

use gridcheck_read::{Message, Setting, clue_lines, give, message, reports_failure_in_prose};

use super::cells;
use super::reading::Reading;
use super::sample::{Sample, Sampler};
use crate::looks::Look;

const MOST_WORDS_IN_FAILURE: usize = 6;

/// The grids to check, and the puzzle that stands above them in their text.
pub struct Found {
    pub sample: Sample,
    pub puzzle: Option<Look>,
}

impl From<Sample> for Found {
    fn from(sample: Sample) -> Self {
        Self { sample, puzzle: None }
    }
}

/// `None` if the input is no such text. A damaged record must stay an error, and not pass for prose.
pub fn read_inside(sampler: Sampler, told: &Reading, plain: &Sample) -> Option<Found> {
    let text = sampler.text.filter(|_| !told.is_settled(Setting::Extract))?;
    let lines = Vec::from_iter(gridcheck_read::text::split_lines(text));
    let unread = unread_lines(&lines, plain);
    let has_answer_title = lines.iter().any(|line| is_answer_title(line));
    // The reader takes words such as "Puzzle:" and "Answer:" for the titles of two grids.
    let has_titles = unread.is_empty() && count_words(text) > 0;
    let titled = puzzle_above_answer(plain, has_answer_title).filter(|_| has_titles);
    let is_prose = !plain.reads_well() && has_prose(&lines, &unread, plain);
    // Lines of clues are no prose, but they may stand between a puzzle and its answer.
    let has_clues =
        !clue_lines::of_text(text).is_empty() && !unread.iter().any(|line| is_like_record(line));
    if titled.is_none() && !is_prose && !has_clues {
        return None;
    }
    let all = cells::read(sampler, &told.with(Setting::ExtractAll));
    let puzzle = titled.or_else(|| puzzle_above_answer(&all, has_answer_title)).cloned();
    if puzzle.is_none() && !is_prose {
        return None;
    }
    if puzzle.is_none() && !repeats_one_grid(&all) {
        return (all.well_shaped > 0).then(|| all.into());
    }
    let last = cells::read(sampler, &told.with(Setting::Extract));
    if last.well_shaped > 0 {
        return Some(Found { sample: last, puzzle });
    }
    (!all.sizes.is_empty()).then(|| all.into())
}

fn unread_lines<'t>(lines: &[&'t str], plain: &Sample) -> Vec<&'t str> {
    let line = |number: &Option<u64>| lines.get((*number)?.checked_sub(1)? as usize).copied();
    plain.unread.iter().map(|number| line(number).unwrap_or_default()).collect()
}

/// Whether the lines that are no grids are prose or code, and not records that have failed.
fn has_prose(lines: &[&str], unread: &[&str], plain: &Sample) -> bool {
    let grids = plain.well_shaped;
    if grids == 0 {
        return !unread.is_empty() || plain.sizes.iter().all(|&(rows, _)| rows == 1);
    }
    if unread.is_empty() || unread.iter().any(|line| is_like_record(line)) {
        return false;
    }
    // Where each line is a grid, any other line may stand in the place of one.
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
    let is_grid_a_line = filled <= 2 * grids + unread.len();
    match grids {
        1 => true,
        _ if is_grid_a_line => unread.iter().all(|line| introduces(line) || is_code(line)),
        _ => unread.iter().any(|line| count_words(line) > 2 || is_code(line)),
    }
}

/// A damaged grid, or what a solver prints in place of one.
fn is_like_record(line: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_in_grid = |own: char| is_digit(own) || own.is_whitespace() || ".,_|".contains(own);
    let is_cells = line.contains(is_digit) && line.chars().all(is_in_grid);
    let is_brief = count_words(line) <= MOST_WORDS_IN_FAILURE && !introduces(line);
    is_cells || (is_brief && reports_failure_in_prose(line))
}

/// A word has two letters or more, since one letter may be a cell.
fn count_words(text: &str) -> usize {
    let runs = text.split(|letter: char| !letter.is_alphabetic());
    runs.filter(|run| run.chars().nth(1).is_some()).count()
}

fn introduces(line: &str) -> bool {
    line.trim_end().ends_with(':')
}

/// Such as `Answer:` or `My solution so far:`.
fn is_answer_title(line: &str) -> bool {
    let line = line.to_lowercase();
    introduces(&line) && ["answer", "solution", "attempt"].iter().any(|word| line.contains(word))
}

fn is_code(line: &str) -> bool {
    line.find(char::is_alphabetic).is_some_and(|start| line[start..].contains(['(', '=']))
}

/// Whether every grid is the same one, so that checking the last checks them all.
fn repeats_one_grid(seen: &Sample) -> bool {
    let are_alike = seen.looks.windows(2).all(|two| two[0].rows == two[1].rows);
    seen.sizes.len() < 2 || (has_seen_all(seen) && are_alike)
}

/// The first grid, if it has blanks, the last is its answer, and those between are steps to that.
/// An answer with blanks looks like a second puzzle, so it needs a title.
fn puzzle_above_answer(seen: &Sample, has_answer_title: bool) -> Option<&Look> {
    let [first, steps @ .., last] = &seen.looks[..] else { return None };
    let is_answer = !last.has_blanks() || has_answer_title && steps.is_empty();
    let is_pair = first.has_blanks() && is_answer && !first.has_stray_signs;
    let have_one_size = seen.sizes.windows(2).all(|two| two[0] == two[1]);
    let is_step = |look: &Look| match look.has_blanks() {
        true => keeps_givens(look, first),
        false => look.rows == last.rows,
    };
    let are_steps = steps.iter().all(is_step);
    let has_own_puzzles = seen.puzzles > 0;
    (is_pair && have_one_size && are_steps && has_seen_all(seen) && !has_own_puzzles)
        .then_some(first)
}

fn keeps_givens(later: &Look, puzzle: &Look) -> bool {
    let mut pairs = later.rows.iter().flatten().zip(puzzle.rows.iter().flatten());
    pairs.all(|(cell, given)| given.is_empty() || cell == given)
}

/// The question for a text that has both puzzles and full grids, in any order, and pairs none.
/// Once blanks are allowed, each would be valid alone, even if it answered another puzzle.
pub fn ask_about_pairs(seen: &Sample) -> Option<Message> {
    let has_answer = seen.looks.iter().any(|look| !look.has_blanks());
    let lead = "Do the full grids answer the puzzles beside them? Then paste one pair at a time: \
                \"Puzzle:\" and its grid, and then \"Answer:\" and its grid. \
                To check each grid alone, ";
    let are_pairs = seen.mostly(Look::has_blanks) && has_answer && seen.puzzles == 0;
    are_pairs.then(|| message![lead, give(Setting::Partial)])
}

fn has_seen_all(seen: &Sample) -> bool {
    seen.is_complete && seen.looks.len() == seen.sizes.len()
}
