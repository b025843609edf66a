//! A request that has been checked, and what follows from it for grids of whatever order turns up.

use std::num::NonZero;
use std::sync::{Arc, LazyLock};

use gridcheck::{Checker, DEFAULT_MAX_STEPS, Requirement, Simd, UpTo};
use gridcheck_read::clues::Clues;
use gridcheck_read::{
    Alphabet, BATCH_ID, MAX_ORDER, Message, Options, Purpose, RegionMap, Role, Symbols,
};

use crate::request::{Apart, BoxShape, Request, Rules, conflicts};

#[derive(Clone, Debug)]
pub(crate) enum Regions {
    None,
    Shared(Arc<RegionMap>),
    /// Each grid comes with its own map.
    PerGrid,
}

#[derive(Clone, Debug)]
pub struct Policy {
    request: Request,
    apart: Apart,
    /// If it has pairs, each grid is two squares that must be orthogonal.
    pub alphabet: Alphabet,
    pub(crate) regions: Regions,
    /// The clues for all grids. Each may have more of its own.
    pub(crate) clues: Clues,
    /// The outcome of a valid puzzle holds the solution that was found.
    pub(crate) keeps_solutions: bool,
    pub(crate) simd: Option<Simd>,
}

impl Policy {
    /// Fills in what the settings imply, and refuses those that contradict each other.
    pub(crate) fn new(mut request: Request, apart: Apart) -> Result<Self, Message> {
        request.rules.require.sort_unstable();
        request.rules.require.dedup();
        request.rules.extract |= request.rules.answer_after.is_some();
        conflicts::refuse(&request, apart)?;
        let rules = &mut request.rules;
        rules.unique |= rules.minimal;
        rules.sudoku |= rules.require.iter().any(|rule| rule.implies_boxes());
        rules.blank.iter_mut().for_each(|blank| *blank = blank.trim().into());
        rules.no_solution.iter_mut().for_each(|claim| *claim = claim.trim().into());
        let alphabet = match request.has_pairs() {
            true => Alphabet::of_pairs(&request.rules.blank),
            false => Alphabet::new(request.rules.symbols.clone(), &request.rules.blank),
        };
        let alphabet =
            if request.row_labels == Some(false) { alphabet.without_prefixes() } else { alphabet };
        let has_regions = request.regions.is_some() || apart.maps;
        let regions = if has_regions { Regions::PerGrid } else { Regions::None };
        let policy = Self {
            request,
            apart,
            alphabet,
            regions,
            clues: Clues::default(),
            keeps_solutions: false,
            simd: None,
        };
        policy.order().map_or(Ok(()), |order| policy.refuse_order(order))?;
        Ok(policy)
    }

    fn refuse_order(&self, order: usize) -> Result<(), Message> {
        if order > MAX_ORDER {
            return Err(format!("order {order} is past the limit of {MAX_ORDER}").into());
        }
        Checker::new(self.for_square(order, false))?;
        match self.alphabet.symbols() {
            Symbols::Listed(labels) if labels.len() != order => {
                Err(format!("order {order} needs {order} symbols, not {}", labels.len()).into())
            }
            _ => Ok(()),
        }
    }

    /// Whether the request would still be sound after this change to its rules.
    pub(crate) fn allows(&self, change: fn(&mut Rules)) -> bool {
        let mut request = self.request.clone();
        change(&mut request.rules);
        Self::new(request, self.apart).is_ok()
    }

    #[inline]
    pub fn request(&self) -> &Request {
        &self.request
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.request.rules
    }

    /// The order that the user has named, or that the shape of the boxes implies.
    #[inline]
    pub(crate) fn order(&self) -> Option<usize> {
        let of_boxes = self.rules().boxes.map(|shape| shape.rows.saturating_mul(shape.columns));
        self.rules().order.map(NonZero::get).or(of_boxes)
    }

    /// The only order that can be valid, if there is one.
    #[inline]
    pub fn required_order(&self) -> Option<usize> {
        self.alphabet.listed_order().or(self.order())
    }

    pub(crate) fn has_boxes(&self) -> bool {
        self.rules().sudoku || self.rules().boxes.is_some()
    }

    pub(crate) fn has_regions(&self) -> bool {
        !matches!(self.regions, Regions::None)
    }

    /// This leaves out drawn signs. A grid with signs is an item of its own, never in a batch's run.
    pub(crate) fn has_clues(&self) -> bool {
        self.request.clues.is_some() || self.apart.clues
    }

    /// Whether a verdict may need a search.
    #[inline]
    pub fn searches(&self) -> bool {
        self.asks_about_solutions() || self.rules().no_solution.is_some()
    }

    /// Whether every grid's verdict depends on the solutions of its puzzle.
    #[inline]
    pub(crate) fn asks_about_solutions(&self) -> bool {
        self.rules().unique || self.rules().solvable
    }

    /// Whether grids are held against earlier ones.
    pub fn finds_repeats(&self) -> bool {
        self.request.distinct || self.apart.references
    }

    #[inline]
    pub(crate) fn up_to(&self) -> UpTo {
        self.request.up_to.unwrap_or_default()
    }

    /// The same rules for grids that are only compared, so nothing is asked of their solutions.
    pub(crate) fn comparing(&self, up_to: UpTo) -> Result<Self, Message> {
        let mut request = Request { distinct: true, up_to: Some(up_to), ..self.request.clone() };
        let rules = &mut request.rules;
        (rules.unique, rules.solvable, rules.minimal, rules.no_solution) = Default::default();
        Self::new(request, self.apart)
    }

    /// What the first symbol counts as in a clue.
    pub(crate) fn first_value(&self) -> i64 {
        self.alphabet.symbols().first_value().unwrap_or(1)
    }

    pub(crate) fn max_steps(&self) -> u64 {
        self.rules().max_steps.unwrap_or(DEFAULT_MAX_STEPS)
    }

    /// Whether a square can break more than its rows, columns, boxes and diagonals.
    pub(crate) fn has_further_rules(&self) -> bool {
        // Every rule is named, so that a new one cannot be forgotten here.
        let Rules {
            require,
            rectangle,
            sudoku: _,
            boxes: _,
            diagonals: _,
            partial: _,
            order: _,
            symbols: _,
            blank: _,
            extract: _,
            answer_after: _,
            unique: _,
            solvable: _,
            minimal: _,
            no_solution: _,
            max_steps: _,
        } = self.rules();
        let is_design =
            *rectangle || self.request.orthogonal.is_some() || self.alphabet.has_pairs();
        is_design || !require.is_empty() || self.has_regions() || self.has_clues()
    }

    /// Whether the library's checker alone gives the verdict on a square of this order.
    #[inline]
    pub(crate) fn needs_only_checker(&self, order: usize) -> bool {
        // One cell is a square, but too few rows for a rectangle.
        let has_shape = self.required_order().is_none_or(|required| required == order)
            && (order > 1 || !self.rules().rectangle);
        has_shape && !self.searches() && !self.has_clues() && !self.alphabet.has_pairs()
    }

    /// Whether it matters which symbol each row and column stands for.
    pub(crate) fn needs_elements(&self) -> bool {
        let mut required = self.rules().require.iter();
        required.any(|rule| matches!(rule, Requirement::Group | Requirement::Idempotent))
    }

    /// Whether a square of this order and its transpose may get different verdicts.
    pub(crate) fn tells_rows_from_columns(&self, order: usize) -> bool {
        self.box_shape(order).is_some_and(|(rows, columns)| rows != columns)
            || self.has_regions()
            || self.has_clues()
            || self.rules().require.contains(&Requirement::Balanced)
            || !matches!(self.up_to(), UpTo::Symmetry | UpTo::Paratopy)
    }

    /// The rows and columns of a box at this order.
    pub fn box_shape(&self, order: usize) -> Option<(usize, usize)> {
        Checker::new(self.for_square(order, false)).ok()?.box_shape()
    }

    /// Whether a grid may have blanks. One that must be unique is a puzzle, unless it answers one.
    pub(crate) fn allows_blanks(&self, is_answer: bool) -> bool {
        let rules = self.rules();
        rules.partial || rules.solvable || (rules.unique && !is_answer)
    }

    /// How to read a source that has this purpose.
    pub fn options(&self, purpose: Purpose) -> Options<'_> {
        let (request, rules) = (&self.request, self.rules());
        let options = Options {
            // The reader takes an order for the height of a grid too.
            order: self.order().filter(|_| !rules.rectangle),
            rectangle: rules.rectangle,
            keeps_labels: self.needs_elements(),
            blanks_allowed: purpose == Purpose::Puzzles
                || self.allows_blanks(purpose == Purpose::Answers),
            extract: rules.extract,
            answer_after: rules.answer_after.as_deref(),
            no_solution: rules.no_solution.as_deref().filter(|_| purpose != Purpose::Puzzles),
            purpose,
            simd: self.simd,
            ..Options::new(&self.alphabet)
        };
        let options =
            options.naming(Role::Key, self.key()).optional(Role::Key, request.key.is_none());
        // The file of puzzles has a layout of its own, and `givens` names one of its fields.
        if purpose == Purpose::Puzzles && self.apart.puzzles {
            let extract = rules.extract && request.givens.is_some();
            let guards_clues = request.field.is_none() || request.givens.is_none();
            let options = Options { extract, guards_clues, ..options };
            return options
                .naming(Role::Answer, request.givens.as_slice())
                .naming(Role::Clues, request.clues.as_slice());
        }
        let givens = if self.apart.puzzles { &[] } else { request.givens.as_slice() };
        let regions = if self.apart.maps { &[] } else { request.regions.as_slice() };
        let options = (options.naming(Role::Answer, request.field.as_slice()))
            .naming(Role::Puzzle, givens)
            .naming(Role::Regions, regions)
            .naming(Role::Clues, request.clues.as_slice())
            .optional(Role::Clues, self.apart.puzzles)
            .naming(Role::Plot, &request.long)
            .naming(Role::Group, &request.by);
        // A plot has no rules of its own.
        let may_have_rules = request.long.is_empty();
        Options {
            guards_clues: may_have_rules && (request.asks_about_clues || request.field.is_none()),
            asks_about_clues: may_have_rules && request.asks_about_clues,
            asks_about_regions: may_have_rules && request.asks_about_regions && regions.is_empty(),
            guards_late_fields: may_have_rules && request.guards_late_fields,
            format: request.format,
            extract_all: request.extract_all,
            skip: request.skip.unwrap_or(0),
            header: request.header,
            row_labels: request.row_labels,
            delimiter: request.delimiter,
            ..options
        }
    }

    /// The field that pairs answers with puzzles. Where they go by position, a batch's ids are compared.
    fn key(&self) -> &[String] {
        static BATCH_IDS: LazyLock<[String; 1]> = LazyLock::new(|| [BATCH_ID.into()]);
        let compares_ids =
            self.apart.puzzles && self.request.key.is_none() && self.request.long.is_empty();
        if compares_ids { &*BATCH_IDS } else { self.request.key.as_slice() }
    }

    /// The same for a file of references. It is read like the file that holds the puzzles.
    pub(crate) fn options_for_references(&self) -> Options<'_> {
        let purpose = if self.apart.puzzles { Purpose::Puzzles } else { Purpose::Alone };
        // Maps of its own come before a lone map for all grids.
        (self.options(purpose).naming(Role::Regions, self.request.regions.as_slice()))
            .optional(Role::Regions, self.apart.maps)
            .naming(Role::Clues, self.request.clues.as_slice())
            .naming(Role::Group, &[])
            .naming(Role::Key, &[])
    }

    /// The same for the file of maps, of which `regions` names a field.
    pub(crate) fn options_for_maps(&self) -> Options<'_> {
        let field = self.request.regions.as_slice();
        let options = Options::new(Alphabet::any()).naming(Role::Answer, field);
        // As among answers, no field is preferred for its blanks.
        Options {
            order: self.order(),
            purpose: Purpose::Answers,
            guards_clues: field.is_empty(),
            ..options
        }
    }

    /// The library's rules for a square of codes that has no map of its own.
    pub(crate) fn for_square(&self, order: usize, is_answer: bool) -> gridcheck::Rules {
        self.for_grid((order, order), None, is_answer)
    }

    pub(crate) fn for_grid(
        &self,
        (rows, order): (usize, usize),
        map: Option<&RegionMap>,
        is_answer: bool,
    ) -> gridcheck::Rules {
        let asked = self.rules();
        let rules = match asked.boxes {
            _ if asked.rectangle => gridcheck::Rules::rectangle(rows, order),
            Some(BoxShape { rows, columns }) => gridcheck::Rules::latin(order).boxes(rows, columns),
            None if asked.sudoku => gridcheck::Rules::sudoku(order),
            None => gridcheck::Rules::latin(order),
        };
        let rules = match map.or(self.shared_map()) {
            Some(map) => rules.regions(&map.cells),
            None => rules,
        };
        let rules = asked.require.iter().copied().fold(rules, gridcheck::Rules::require);
        let rules = if asked.diagonals { rules.diagonals() } else { rules };
        if self.allows_blanks(is_answer) { rules.partial() } else { rules }
    }

    pub(crate) fn shared_map(&self) -> Option<&RegionMap> {
        if let Regions::Shared(map) = &self.regions { Some(map) } else { None }
    }
}
