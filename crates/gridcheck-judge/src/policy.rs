//! The rules that a user chose, for grids of whatever order turns up.

use std::str::FromStr;
use std::sync::Arc;

use gridcheck::{Checker, DEFAULT_MAX_STEPS, Requirement, Rules, Simd};
use gridcheck_read::{Alphabet, MAX_ORDER, Options, Purpose, RegionMap, Symbols, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boxes {
    None,
    Squarest,
    Shape(usize, usize),
}

impl FromStr for Boxes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.parse::<u16>().ok().filter(|&side| side > 0).map(usize::from);
        let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| Some((side(r)?, side(c)?)));
        let (rows, columns) = sides.ok_or("write rows, x and columns, such as 2x3")?;
        Ok(Self::Shape(rows, columns))
    }
}

#[derive(Clone, Debug)]
pub enum Regions {
    None,
    Shared(Arc<RegionMap>),
    /// Each grid comes with its own map.
    PerGrid,
}

#[derive(Clone, Debug)]
pub struct Policy {
    /// If it has pairs, each grid is two squares that must be orthogonal.
    pub alphabet: Alphabet,
    pub boxes: Boxes,
    pub regions: Regions,
    pub diagonals: bool,
    pub required: Vec<Requirement>,
    pub rectangle: bool,
    /// How many grids in a row make a set of mutually orthogonal squares.
    pub orthogonal: Option<usize>,
    pub partial: bool,
    pub unique: bool,
    pub solvable: bool,
    pub minimal: bool,
    /// The outcome of a valid puzzle holds its one solution.
    pub keeps_solutions: bool,
    /// Answers are found in free text. One of an order that cannot be right is wrong, not unreadable.
    pub extract: bool,
    pub max_steps: u64,
    pub order: Option<usize>,
    pub simd: Option<Simd>,
}

/// The requirement of this name, in any letter case.
pub fn requirement(name: &str) -> Result<Requirement, String> {
    let (all, wanted) =
        (Requirement::ALL.iter().copied(), name.trim().to_lowercase().replace('_', "-"));
    all.clone().find(|requirement| requirement.to_string() == wanted).ok_or_else(|| {
        let names = Vec::from_iter(all.map(|requirement| requirement.to_string()));
        format!("there is no rule {}; the rules are {}", quote(name), names.join(", "))
    })
}

impl Policy {
    /// A Latin square of these symbols.
    pub fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            boxes: Boxes::None,
            regions: Regions::None,
            diagonals: false,
            required: Vec::new(),
            rectangle: false,
            orthogonal: None,
            partial: false,
            unique: false,
            solvable: false,
            minimal: false,
            keeps_solutions: false,
            extract: false,
            max_steps: DEFAULT_MAX_STEPS,
            order: None,
            simd: None,
        }
    }

    /// Fills in what the choices imply, and refuses those that contradict each other.
    pub fn settled(mut self) -> Result<Self, String> {
        self.required.sort_unstable();
        self.required.dedup();
        self.refuse_conflicts()?;
        self.unique |= self.minimal;
        match self.boxes {
            Boxes::Shape(rows, columns) => {
                _ = self.order.get_or_insert(rows.saturating_mul(columns))
            }
            Boxes::None if self.required.iter().any(|rule| rule.implies_boxes()) => {
                self.boxes = Boxes::Squarest
            }
            _ => {}
        }
        let Some(order) = self.order else { return Ok(self) };
        if order > MAX_ORDER {
            return Err(format!("order {order} is past the limit of {MAX_ORDER}"));
        }
        Checker::new(self.rules(order, false)).map_err(|error| error.to_string())?;
        match self.alphabet.symbols() {
            Symbols::Listed(labels) if labels.len() != order => {
                Err(format!("order {order} needs {order} symbols, not {}", labels.len()))
            }
            _ => Ok(self),
        }
    }

    fn refuse_conflicts(&self) -> Result<(), String> {
        let flag = |name: &str, is_given: bool| is_given.then(|| format!("--{name}"));
        let required = |keep: fn(Requirement) -> bool| {
            self.required.iter().find(|&&rule| keep(rule)).map(|rule| format!("--require {rule}"))
        };
        let boxes = flag("sudoku", self.boxes == Boxes::Squarest)
            .or(flag("box", self.boxes != Boxes::None))
            .or(required(Requirement::implies_boxes));
        let regions = flag("regions", !matches!(self.regions, Regions::None));
        let (rectangle, graeco) =
            (flag("rectangle", self.rectangle), flag("graeco", self.alphabet.has_pairs()));
        let (sets, extract) =
            (flag("orthogonal", self.orthogonal.is_some()), flag("extract", self.extract));
        let blanks = flag("partial", self.partial)
            .or(flag("unique", self.unique))
            .or(flag("solvable", self.solvable))
            .or(flag("minimal", self.minimal));
        let property = required(|rule| rule.unit().is_none());
        let (diagonals, unbalanced) =
            (flag("diagonals", self.diagonals), required(|rule| rule != Requirement::Balanced));
        let in_order = required(|rule| {
            matches!(rule, Requirement::Reduced | Requirement::Idempotent | Requirement::Group)
        });
        let any_labels = graeco.clone().or(flag("symbols any", self.alphabet.is_any()));

        let conflicts: [(&[_], &[_], _); 5] = [
            (
                &[&rectangle],
                &[&boxes, &regions, &diagonals, &unbalanced, &graeco, &sets, &extract],
                "which is for squares",
            ),
            (&[&regions], &[&boxes], "since regions take the place of boxes"),
            (&[&property, &rectangle, &sets, &graeco], &[&blanks], "since it needs a full grid"),
            (&[&graeco], &[&sets, &extract], "which is for cells of one symbol"),
            (
                &[&in_order],
                &[&any_labels],
                "since it needs symbols in an order: numbers, or a list",
            ),
        ];
        let given = |flags: &[&Option<String>]| flags.iter().find_map(|&flag| flag.clone());
        let refusal = conflicts.into_iter().find_map(|(one, other, why)| {
            Some(format!("{} cannot go with {}, {why}", given(one)?, given(other)?))
        });
        refusal.map_or(Ok(()), Err)
    }

    /// The only order that can be valid, if there is one.
    #[inline]
    pub fn required_order(&self) -> Option<usize> {
        self.alphabet.listed_order().or(self.order)
    }

    #[inline]
    pub fn searches(&self) -> bool {
        self.unique || self.solvable
    }

    /// Whether there are rules beyond the rows, columns and boxes of one square.
    #[inline]
    pub fn has_further_rules(&self) -> bool {
        self.diagonals
            || !self.required.is_empty()
            || !matches!(self.regions, Regions::None)
            || self.rectangle
            || self.orthogonal.is_some()
            || self.alphabet.has_pairs()
    }

    /// Whether it matters which symbol each row and column stands for.
    pub(crate) fn needs_elements(&self) -> bool {
        self.required
            .iter()
            .any(|rule| matches!(rule, Requirement::Group | Requirement::Idempotent))
    }

    /// Whether a square of this order and its transpose may get different verdicts.
    pub(crate) fn tells_rows_from_columns(&self, order: usize) -> bool {
        let boxes =
            Checker::new(self.rules(order, false)).ok().and_then(|checker| checker.box_shape());
        boxes.is_some_and(|(rows, columns)| rows != columns)
            || !matches!(self.regions, Regions::None)
            || self.required.contains(&Requirement::Balanced)
    }

    /// Whether a grid may have blanks. One that must be unique is a puzzle, unless it answers one.
    pub fn allows_blanks(&self, is_answer: bool) -> bool {
        self.partial || self.solvable || (self.unique && !is_answer)
    }

    /// What the rules say of how to read the grids to check.
    pub fn options(&self, purpose: Purpose) -> Options<'_> {
        Options {
            // The reader takes an order for the height of a grid too.
            order: self.order.filter(|_| !self.rectangle),
            rectangle: self.rectangle,
            keeps_labels: self.needs_elements(),
            blanks_allowed: purpose == Purpose::Puzzles
                || self.allows_blanks(purpose == Purpose::Answers),
            extract: self.extract,
            purpose,
            simd: self.simd,
            ..Options::new(&self.alphabet)
        }
    }

    /// The rules for a square of codes that has no map of its own.
    pub fn rules(&self, order: usize, is_answer: bool) -> Rules {
        self.rules_for((order, order), None, is_answer)
    }

    pub(crate) fn rules_for(
        &self,
        (rows, order): (usize, usize),
        map: Option<&RegionMap>,
        is_answer: bool,
    ) -> Rules {
        let rules = match self.boxes {
            _ if self.rectangle => Rules::rectangle(rows, order),
            Boxes::None => Rules::latin(order),
            Boxes::Squarest => Rules::sudoku(order),
            Boxes::Shape(rows, columns) => Rules::latin(order).boxes(rows, columns),
        };
        let rules = match map.or(self.shared_map()) {
            Some(map) => rules.regions(&map.cells),
            None => rules,
        };
        let rules = self.required.iter().copied().fold(rules, Rules::require);
        let rules = if self.diagonals { rules.diagonals() } else { rules };
        if self.allows_blanks(is_answer) { rules.partial() } else { rules }
    }

    pub(crate) fn shared_map(&self) -> Option<&RegionMap> {
        if let Regions::Shared(map) = &self.regions { Some(map) } else { None }
    }
}
