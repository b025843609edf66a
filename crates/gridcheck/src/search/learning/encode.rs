//! Turns what is known of a puzzle into clauses.
//!
//! A clue that would need too many is left out. That only costs time, since each grid that the
//! solver finds is put to the clues' own judges.

use batsat::Lit;

use super::formula::Formula;
use crate::search::automaton::Automaton;
use crate::search::budget::{Budget, Spent};
use crate::search::diagram::{Builder, Diagram, END};
use crate::search::pruning::{Equation, Fact, Network};
use crate::search::set::{self, Symbols};

/// Past this many clauses, no more clues are added. It bounds the memory.
const MAX_CLAUSES: u64 = 3_000_000;

pub(super) fn formula(
    network: &Network,
    candidates: &[u64],
    budget: &mut Budget,
) -> Result<Formula, Spent> {
    let symbols = network.symbols;
    let mut formula = Formula::new(symbols.order, candidates.to_vec(), budget)?;
    let mut builder = Builder::new(symbols, candidates);
    for fact in &network.facts {
        match fact {
            Fact::Unit(cells) => {
                distinct(&mut formula, cells, symbols);
                formula.variables_of_rules = formula.variables();
            }
            _ if formula.clauses() > MAX_CLAUSES => {}
            Fact::Distinct(cells) => distinct(&mut formula, cells, symbols),
            Fact::OneOf(cells, sets) => one_of(&mut formula, cells, sets),
            Fact::Sum(equation) => match network.sets_of_cage(equation) {
                Some(sets) => one_of(&mut formula, &equation.added, &sets),
                None => {
                    any_accepts(&mut formula, &[adder(equation, symbols)], &mut builder, budget)
                }
            },
            Fact::Clue(clue) => {
                let automata = clue.automata(symbols).into_iter();
                let automata =
                    automata.map(|(cells, automaton)| (symbols.indexes(&cells), automaton));
                any_accepts(&mut formula, &Vec::from_iter(automata), &mut builder, budget);
            }
        }
        formula.pay(budget)?;
    }
    Ok(formula)
}

fn distinct(formula: &mut Formula, cells: &[usize], symbols: Symbols) {
    for rank in 0..symbols.order {
        let places = formula.places(cells, rank);
        formula.at_most_one(&places);
        if cells.len() == symbols.order {
            formula.add(places);
        }
    }
}

/// The cells hold exactly the symbols of one of the sets. Each set gets a literal.
fn one_of(formula: &mut Formula, cells: &[usize], sets: &[u64]) {
    let chosen = Vec::from_iter(sets.iter().map(|_| formula.new_literal()));
    formula.add(chosen.iter().copied());
    let union = sets.iter().fold(0, |union, set| union | set);
    let offered = cells.iter().fold(union, |union, &cell| union | formula.candidates[cell]);
    for rank in set::ranks(offered) {
        // This literal is true if one of the cells holds the symbol.
        let (is_used, places) = (formula.new_literal(), formula.places(cells, rank));
        places.iter().for_each(|&place| formula.add([!place, is_used]));
        formula.add(places.into_iter().chain([!is_used]));
        let mut sets_with_it = vec![!is_used];
        for (set, &is_chosen) in sets.iter().zip(&chosen) {
            let has_it = set >> rank & 1 == 1;
            formula.add([!is_chosen, if has_it { is_used } else { !is_used }]);
            sets_with_it.extend(has_it.then_some(is_chosen));
        }
        formula.add(sets_with_it);
    }
}

/// The cells of an equation, and an automaton whose state is what the cells to come must make.
fn adder(equation: &Equation, symbols: Symbols) -> (Vec<usize>, Automaton) {
    let (added, subtracted) = (equation.added.len(), equation.subtracted.len());
    let top = symbols.order as i128 - 1;
    let automaton = Automaton::new([equation.total.into()], move |[rest], cell| {
        let rank = cell.value - symbols.first;
        *rest += if cell.index < added { -rank } else { rank };
        let to_subtract = cell.left.min(subtracted);
        (-top * to_subtract as i128..=top * (cell.left - to_subtract) as i128).contains(rest)
    });
    (equation.cells(), automaton)
}

/// One of the automata accepts its cells. Each gets a *guard*, a literal that says that it does.
fn any_accepts(
    formula: &mut Formula,
    automata: &[(Vec<usize>, Automaton)],
    builder: &mut Builder,
    budget: &mut Budget,
) {
    let mut guards = Vec::new();
    for (cells, automaton) in automata {
        let guard = if automata.len() == 1 { formula.truth } else { formula.new_literal() };
        if formula.clauses() <= MAX_CLAUSES
            && let Some(diagram) = builder.build(automaton, cells, budget)
        {
            paths(formula, &diagram, guard);
        }
        guards.push(guard);
    }
    formula.add(guards);
}

/// If `guard` is true, the cells follow a path of the diagram. Each node gets a literal that is
/// true if the path goes through it.
fn paths(formula: &mut Formula, diagram: &Diagram, guard: Lit) {
    if diagram.root().is_none() {
        return formula.add([!guard]);
    }
    let mut nodes = vec![guard; diagram.edges.len()];
    for (index, (layer, &cell)) in diagram.layers.iter().zip(&diagram.cells).enumerate() {
        let next = diagram.layers.get(index + 1).cloned().unwrap_or(END..END + 1);
        // For each node of the next layer, the nodes and the symbols that lead to it.
        let mut entries = vec![(Vec::new(), 0); next.len()];
        for node in layer.clone() {
            for edge in &diagram.edges[node] {
                let (parents, symbols) = &mut entries[edge.to - next.start];
                parents.push(nodes[node]);
                *symbols |= edge.symbols;
            }
        }
        // Where the symbol alone decides the next node, as on a thermometer, no more is needed.
        let union = entries.iter().fold(0, |union, (_, symbols)| union | symbols);
        let sizes = entries.iter().map(|(_, symbols)| u64::count_ones(*symbols));
        let is_plain = guard == formula.truth && sizes.sum::<u32>() == union.count_ones();
        for (node, (parents, symbols)) in next.clone().zip(entries) {
            // Every path goes through a node that is alone in its layer, so it keeps the guard.
            if next.len() == 1 {
                continue;
            }
            nodes[node] = match is_plain && set::is_single(symbols) {
                true => formula.holds(cell, set::lowest(symbols)),
                false => formula.new_literal(),
            };
            formula.add(parents.into_iter().chain([!nodes[node]]));
            formula.add(formula.any_of(cell, symbols).into_iter().chain([!nodes[node]]));
        }
        leave_layer(formula, diagram, index, &nodes, guard);
    }
}

/// The clauses for the edges from one layer.
fn leave_layer(formula: &mut Formula, diagram: &Diagram, index: usize, nodes: &[Lit], guard: Lit) {
    let (layer, cell) = (diagram.layers[index].clone(), diagram.cells[index]);
    for node in layer.clone() {
        let (here, edges) = (nodes[node], &diagram.edges[node]);
        let allowed = edges.iter().fold(0, |union, edge| union | edge.symbols);
        for other in formula.any_of(cell, !allowed) {
            formula.add([!here, !other]);
        }
        formula.add(formula.any_of(cell, allowed).into_iter().chain([!here]));
        formula.add(edges.iter().map(|edge| nodes[edge.to]).chain([!here]));
        for edge in edges {
            for symbol in formula.any_of(cell, edge.symbols) {
                formula.add([!here, !symbol, nodes[edge.to]]);
            }
        }
    }
    // A symbol needs an edge that carries it, so it needs one of the nodes at each end of those.
    for rank in set::ranks(formula.candidates[cell]) {
        let unless = [!guard, !formula.holds(cell, rank)];
        let (mut from, mut to) = (unless.to_vec(), unless.to_vec());
        for node in layer.clone() {
            for edge in diagram.edges[node].iter().filter(|edge| edge.symbols >> rank & 1 == 1) {
                from.push(nodes[node]);
                to.push(nodes[edge.to]);
            }
        }
        formula.add(from);
        formula.add(to);
    }
}
