//! One grid with all that goes with it, and how its cells are written.

use std::sync::{Arc, OnceLock};

use gridcheck::{Checker, WithClues};
use gridcheck_read::clues::Clues;
use gridcheck_read::{
    Alphabet, BLANK, Cells, Code, Grid, Message, Pair, RegionMap, Symbols, WORD, label_pair,
};

use super::checkers::{Checkers, Key};
use super::clues;
use super::doubts::doubt;
use super::elements::{Elements, elements};
use super::labels;
use super::symbol_rows::SymbolRows;
use crate::policy::Policy;

#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Arc<Grid>,
    pub givens: Option<Arc<Grid>>,
    pub regions: Option<Arc<RegionMap>>,
    /// The clues for all grids, its own, and the signs of its puzzle or else of its grid.
    pub clues: Clues,
    /// The answer says that there is no solution. Its puzzle then stands in for its grid.
    pub(crate) claims_no_solution: bool,
    pub(crate) elements: Option<Elements>,
    /// Why it can get no verdict.
    pub(crate) doubt: Option<Message>,
    /// For a Graeco-Latin square, its two squares. A cell that is no pair is blank in both.
    pub(crate) squares: Option<Box<[Case; 2]>>,
    /// The symbols by rank, where they are any labels.
    labels: Option<Vec<String>>,
    /// Where the words of the grid, and of the puzzle, lie among the codes.
    word_places: [OnceLock<Vec<usize>>; 2],
}

impl Case {
    pub fn new(mut pair: Pair, policy: &Policy) -> Self {
        if let (true, Some(puzzle)) = (pair.claims_no_solution, &pair.givens) {
            pair.grid = puzzle.clone();
        }
        match clues::gather(&pair, policy) {
            Ok(clues) => Self { clues, ..Self::without_clues(pair, policy) },
            Err(why) => Self { doubt: Some(why), ..Self::without_clues(pair, policy) },
        }
    }

    /// The puzzle of a pair, or else its grid, alone with its regions and clues.
    pub(crate) fn of_puzzle(pair: Pair, policy: &Policy) -> Self {
        let clues = clues::gather(&pair, policy);
        let alone =
            Pair { regions: pair.regions, ..Pair::new(pair.givens.unwrap_or(pair.grid), None) };
        match clues {
            Ok(clues) => Self { clues, ..Self::without_clues(alone, policy) },
            Err(why) => Self { doubt: Some(why), ..Self::without_clues(alone, policy) },
        }
    }

    fn without_clues(mut pair: Pair, policy: &Policy) -> Self {
        let alphabet = &policy.alphabet;
        // No flag would mend a reply, so there a 0 that may be a symbol is a wrong one.
        if policy.rules().extract
            && alphabet.has_doubtful_zero(&pair.grid.cells, pair.grid.widths.len())
        {
            Arc::make_mut(&mut pair.grid).cells = pair.grid.cells.with_zeros_as_words();
            return Self::of_known_cells(pair, policy);
        }
        let elements =
            if policy.needs_elements() { elements(&pair.grid, alphabet) } else { Ok(None) };
        let doubt = doubt(&pair, policy).or(elements.clone().err().map(Message::from));
        Self { doubt, elements: elements.unwrap_or_default(), ..Self::of_known_cells(pair, policy) }
    }

    fn of_known_cells(pair: Pair, policy: &Policy) -> Self {
        let alphabet = &policy.alphabet;
        let order = pair
            .grid
            .width()
            .filter(|_| policy.rules().rectangle)
            .unwrap_or(pair.grid.widths.len());
        if !alphabet.has_pairs() {
            return Self::ranked(pair, order, alphabet);
        }
        let case = Self::plain(pair);
        let mut halves = [Cells::default(), Cells::default()];
        for index in 0..case.grid.cells.codes.len() {
            let text = case.written(index, false, alphabet);
            let is_label = |label: &&str| Alphabet::any().code(label) != BLANK;
            let labels = label_pair::split(&text).filter(|labels| labels.iter().all(is_label));
            for (cells, label) in halves.iter_mut().zip(labels.unwrap_or_default()) {
                Alphabet::any().push(label, cells);
            }
        }
        let square = |cells| {
            let (widths, places) = (case.grid.widths.clone(), case.grid.places.clone());
            let grid = Arc::new(Grid { cells, widths, places });
            Self::ranked(
                Pair { regions: case.regions.clone(), ..Pair::new(grid, None) },
                order,
                Alphabet::any(),
            )
        };
        Self { squares: Some(Box::new(halves.map(square))), ..case }
    }

    fn plain(Pair { grid, givens, regions, claims_no_solution, clues: _ }: Pair) -> Self {
        let (clues, elements, doubt, squares, labels, word_places) = Default::default();
        Self {
            grid,
            givens,
            regions,
            clues,
            claims_no_solution,
            elements,
            doubt,
            squares,
            labels,
            word_places,
        }
    }

    /// Settles the codes that depend on the order.
    fn ranked(mut pair: Pair, order: usize, alphabet: &Alphabet) -> Self {
        // A puzzle of another shape is never compared, and may be shared by many answers.
        let puzzle = pair.givens.as_mut().filter(|givens| givens.widths == pair.grid.widths);
        let both = std::iter::once(&mut pair.grid)
            .chain(puzzle)
            .map(|grid| &mut Arc::make_mut(grid).cells);
        let mut labels = None;
        match *alphabet.symbols() {
            Symbols::Any => labels = Some(labels::rank(order, &mut both.collect::<Vec<_>>())),
            // Negative symbols may stop short of 0, which is then a blank.
            Symbols::From(first) if first < 0 && alphabet.has_blank_zero(order) => {
                let zero = alphabet.code("0");
                let codes = both.flat_map(|cells| &mut cells.codes);
                codes.filter(|code| **code == zero).for_each(|code| *code = BLANK);
            }
            _ => {}
        }
        Self { labels, ..Self::plain(pair) }
    }

    /// The grid whose solutions are counted.
    pub fn puzzle(&self) -> &Grid {
        self.givens.as_ref().unwrap_or(&self.grid)
    }

    /// The only order that can be valid, if there is one.
    pub fn required_order(&self, policy: &Policy) -> Option<usize> {
        let of_puzzle = self
            .givens
            .as_ref()
            .filter(|_| policy.rules().extract)
            .and_then(|givens| givens.order());
        policy.required_order().or(of_puzzle)
    }

    /// Its rows and columns, if a grid of that shape can be valid.
    pub(crate) fn allowed_size(&self, policy: &Policy) -> Option<(usize, usize)> {
        let (rows, order) = (self.grid.widths.len(), self.grid.width()?);
        let is_required = self.required_order(policy).is_none_or(|required| required == order);
        // One row of any labels would be valid whatever it said.
        let has_rows = if policy.rules().rectangle { rows > 1 } else { rows == order };
        (is_required && has_rows).then_some((rows, order))
    }

    /// The checker for its grid, unless the grid has a shape that cannot be valid.
    pub fn checker<'c>(&self, checkers: &'c mut Checkers) -> Option<&'c Checker> {
        let size = self.allowed_size(checkers.policy)?;
        checkers.get_for(self.key(size)).ok()
    }

    /// Every question about a case goes through this, so that none skips a clue.
    pub(crate) fn with_clues<'a>(
        &'a self,
        checker: &'a Checker,
        policy: &Policy,
    ) -> Result<WithClues<'a>, gridcheck::Error> {
        let clued = checker.with_clues(&self.clues)?;
        Ok(clued.first_value(policy.first_value()).steps_per_clue(policy.max_steps()))
    }

    /// All that decides its checker beside the policy, where it has this size.
    pub(crate) fn key(&self, size: (usize, usize)) -> Key {
        Key {
            size,
            is_answer: self.givens.is_some(),
            map: self.regions.clone(),
            elements: self.elements.clone(),
        }
    }

    /// The cells that a long table gives more than once, each with a line that does.
    pub(crate) fn repeated_cells(&self) -> &[((usize, usize), u64)] {
        self.grid.places.as_ref().map_or(&[], |places| &places.repeated)
    }

    /// How a symbol is written. A label that no cell names is `?` and its rank.
    pub fn symbol_text(&self, code: Code, alphabet: &Alphabet) -> String {
        match &self.labels {
            Some(labels) if code != BLANK => {
                labels.get(usize::from(code) - 1).cloned().unwrap_or_else(|| format!("?{code}"))
            }
            _ => alphabet.text(code),
        }
    }

    /// A solution, as rows of symbols.
    pub fn symbol_rows(&self, codes: &[i128], alphabet: &Alphabet) -> SymbolRows {
        let text = |&code: &i128| self.symbol_text(code as Code, alphabet);
        let rows = codes.chunks(self.grid.widths.len()).map(|row| row.iter().map(text).collect());
        SymbolRows::new(rows.collect())
    }

    /// How the cell at `index` of the grid, or else of its puzzle, is shown.
    pub fn cell_text(&self, index: usize, in_puzzle: bool, alphabet: &Alphabet) -> String {
        let text = self.written(index, in_puzzle, alphabet);
        if alphabet.has_pairs() { text.replace(label_pair::JOINT, "/") } else { text }
    }

    fn written(&self, index: usize, in_puzzle: bool, alphabet: &Alphabet) -> String {
        let cells = &if in_puzzle { self.puzzle() } else { &self.grid }.cells;
        if cells.codes[index] != WORD {
            return self.symbol_text(cells.codes[index], alphabet);
        }
        let places = self.word_places[usize::from(in_puzzle)]
            .get_or_init(|| (0..cells.codes.len()).filter(|&at| cells.codes[at] == WORD).collect());
        cells.words.get(places.partition_point(|&place| place < index)).into()
    }

    /// What the source calls a row. One that it does not name counts from `base`.
    pub fn row_name(&self, row: usize, base: usize) -> String {
        let name = self.grid.places.as_ref().and_then(|places| places.rows.get(row).cloned());
        name.unwrap_or_else(|| (row + base).to_string())
    }

    pub fn column_name(&self, column: usize, base: usize) -> String {
        let name = self.grid.places.as_ref().and_then(|places| places.columns.get(column).cloned());
        name.unwrap_or_else(|| (column + base).to_string())
    }

    /// Such as `B3`, if the grid lies in a sheet.
    pub fn address(&self, (row, column): (usize, usize)) -> Option<String> {
        self.grid.places.as_ref().filter(|places| places.are_addresses)?;
        Some(self.column_name(column, 1) + &self.row_name(row, 1))
    }
}
