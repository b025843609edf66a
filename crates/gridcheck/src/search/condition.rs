//! What a search needs to know of a clue.

use super::automaton::Automaton;
use super::set::Symbols;

pub(crate) trait Condition {
    /// The row and column of each of its cells, from 0. A cell may come more than once.
    fn cells(&self) -> &[(usize, usize)];

    /// Whether it holds when those cells have these values.
    fn holds(&self, values: &[Option<i128>], symbols: Symbols) -> bool;

    /// It holds exactly if one of these automata accepts. Each comes with the cells that it reads.
    fn automata(&self, symbols: Symbols) -> Vec<(Vec<(usize, usize)>, Automaton)>;
}
