//! Clauses about a grid. A *clause* is a list of literals, of which at least one is true.

use std::rc::Rc;

use batsat::{Lit, SolverInterface, SolverOpts, lbool};

use super::meter::{AssignmentMeter, ClauseMeter, Counts};
use crate::search::budget::{Budget, Spent};
use crate::search::set;

/// Up to this many literals, "at most one" takes a clause for each pair.
const MAX_PAIRWISE: usize = 16;
/// A longer list is cut into pieces of this length.
const PIECE: usize = 6;
/// The steps that it takes to add a clause, beyond one for each literal.
const STEPS_PER_CLAUSE: u64 = 4;
/// The learnt clauses that are kept at the start of a turn. The default grows with the formula,
/// which slows a large grid whose hard part is small.
const LEARNT_CLAUSES: i32 = 5000;

pub(super) struct Formula {
    solver: batsat::Solver<ClauseMeter>,
    counts: Rc<Counts>,
    /// A literal that is always true.
    pub truth: Lit,
    order: usize,
    /// What each cell may hold.
    pub candidates: Vec<u64>,
    /// For each cell and rank, the literal that says that the cell holds it.
    literals: Vec<Lit>,
    /// How many variables it takes to state the cells and the units, before any clue.
    pub variables_of_rules: u64,
    clause: Vec<Lit>,
    /// Work that has yet to be taken from the budget.
    steps: u64,
}

impl Formula {
    /// The formula which says that each cell holds exactly one of its candidates.
    pub fn new(order: usize, candidates: Vec<u64>, budget: &mut Budget) -> Result<Self, Spent> {
        let counts = Rc::<Counts>::default();
        let options = SolverOpts {
            learntsize_factor: 0.0,
            min_learnts_lim: LEARNT_CLAUSES,
            ..SolverOpts::default()
        };
        let mut solver = batsat::Solver::new(options, ClauseMeter(counts.clone()));
        let truth = Lit::new(solver.new_var_default(), true);
        let (literals, clause) = (vec![!truth; candidates.len() * order], Vec::new());
        let mut formula = Self {
            solver,
            counts,
            truth,
            order,
            candidates,
            literals,
            variables_of_rules: 0,
            clause,
            steps: 0,
        };
        formula.add([truth]);
        for cell in 0..formula.candidates.len() {
            let ranks = formula.candidates[cell];
            for rank in set::ranks(ranks) {
                let literal = if set::is_single(ranks) { truth } else { formula.new_literal() };
                formula.literals[cell * order + rank] = literal;
            }
            let choices = formula.any_of(cell, ranks);
            formula.at_most_one(&choices);
            formula.add(choices);
            formula.pay(budget)?;
        }
        Ok(formula)
    }

    pub fn new_literal(&mut self) -> Lit {
        self.steps += STEPS_PER_CLAUSE;
        Lit::new(self.solver.new_var_default(), true)
    }

    /// The literal that says that a cell holds the symbol of this rank.
    pub fn holds(&self, cell: usize, rank: usize) -> Lit {
        self.literals[cell * self.order + rank]
    }

    /// The literals of a cell's candidates among these symbols.
    pub fn any_of(&self, cell: usize, symbols: u64) -> Vec<Lit> {
        set::ranks(symbols & self.candidates[cell]).map(|rank| self.holds(cell, rank)).collect()
    }

    /// The literals of the cells that could hold the symbol of this rank.
    pub fn places(&self, cells: &[usize], rank: usize) -> Vec<Lit> {
        let literals = cells.iter().map(|&cell| self.holds(cell, rank));
        literals.filter(|&literal| literal != !self.truth).collect()
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.steps += STEPS_PER_CLAUSE + self.clause.len() as u64;
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= MAX_PAIRWISE {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.add([!one, !other]));
            }
            return;
        }
        // Each piece gets a literal that is true exactly if one of its own is.
        let mut pieces = Vec::new();
        for piece in literals.chunks(PIECE) {
            let any = self.new_literal();
            let choices = [piece, &[!any]].concat();
            self.at_most_one(&choices);
            self.add(choices);
            pieces.push(any);
        }
        self.at_most_one(&pieces);
    }

    pub fn variables(&self) -> u64 {
        self.solver.num_vars().into()
    }

    pub fn clauses(&self) -> u64 {
        self.solver.num_clauses()
    }

    /// Takes the work on the clauses so far from the budget.
    pub fn pay(&mut self, budget: &mut Budget) -> Result<(), Spent> {
        budget.spend(std::mem::take(&mut self.steps))
    }

    /// Looks for a grid that keeps the clauses, until the budget has used `until` steps.
    pub fn solve(&mut self, until: u64, budget: &mut Budget) -> Result<Answer, Spent> {
        self.pay(budget)?;
        let mut meter = AssignmentMeter::new(&self.counts, budget, until);
        let verdict = self.solver.solve_limited_th(&mut meter, &[]);
        meter.outcome?;
        Ok(match verdict {
            _ if verdict == lbool::TRUE => Answer::Grid(self.codes()),
            _ if verdict == lbool::FALSE => Answer::NoGrid,
            _ => Answer::NotYet,
        })
    }

    fn codes(&self) -> Vec<u8> {
        let is_true = |&literal: &Lit| self.solver.value_lit(literal) == lbool::TRUE;
        let code = |cell: &[Lit]| cell.iter().take_while(|own| !is_true(own)).count() as u8 + 1;
        self.literals.chunks(self.order).map(code).collect()
    }
}

pub(super) enum Answer {
    /// Its symbols count from 1.
    Grid(Vec<u8>),
    NoGrid,
    NotYet,
}
