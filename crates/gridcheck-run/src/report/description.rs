//! The rules that were applied, in words.

use std::collections::BTreeSet;

use gridcheck::{Requirement, Unit};
use gridcheck_read::{Code, Symbols, quote};

use crate::judge::list;
use crate::policy::Policy;

pub fn describe_rules(policy: &Policy, orders: &BTreeSet<usize>, has_signs: bool) -> String {
    let order = policy.required_order().or(orders.first().copied().filter(|_| orders.len() == 1));
    let shape = order.and_then(|order| policy.box_shape(order));
    let boxes = shape.map_or("boxes".into(), |(rows, columns)| format!("{rows}x{columns} boxes"));
    let added =
        policy.rules().require.iter().filter_map(|rule| rule.unit()).map(|unit| match unit {
            Unit::Disjoint => "each place of the boxes".into(),
            Unit::BrokenDiagonal => "broken diagonals".into(),
            Unit::Knight | Unit::King => format!("{unit}'s moves"),
            _ => format!("{unit}s"),
        });
    let units: Vec<String> = (["rows".into(), "columns".into()].into_iter())
        .chain(policy.has_boxes().then_some(boxes))
        .chain(policy.has_regions().then(|| "regions".into()))
        .chain(policy.rules().diagonals.then(|| "diagonals".into()))
        .chain(added)
        .collect();
    let name = match units.len() {
        _ if policy.rules().rectangle => " (a rectangle)",
        2 if policy.alphabet.has_pairs() => " (a Graeco-Latin square)",
        2 => " (a Latin square)",
        3 if policy.has_boxes() => " (Sudoku)",
        _ => "",
    };
    let units = list(units.into_iter()) + name;
    let text = |rank: usize| policy.alphabet.text(rank as Code);
    let symbols = match (policy.alphabet.symbols(), order) {
        (Symbols::From(_), Some(order)) => format!("symbols {} to {}", text(1), text(order)),
        (Symbols::From(first), None) => format!("symbols from {first}"),
        _ if policy.alphabet.has_pairs() => "pairs of any labels".into(),
        (Symbols::Any, _) => "any labels".into(),
        (Symbols::Listed(labels), _) => format!("symbols {}", quote(&labels.join(","))),
    };
    let properties = policy.rules().require.iter().filter(|rule| rule.unit().is_none());
    let extras = [
        (policy.has_clues(), "clues"),
        (has_signs, "the signs between cells"),
        (policy.rules().partial, "blanks allowed"),
        (policy.rules().solvable, "can be completed"),
        (policy.rules().unique, "exactly one solution"),
        (policy.rules().minimal, "no given to spare"),
    ];
    let parts = ([units, symbols].into_iter())
        .chain(properties.map(Requirement::to_string))
        .chain(policy.request().orthogonal.map(|size| format!("orthogonal in sets of {size}")))
        .chain(extras.into_iter().filter(|&(is_on, _)| is_on).map(|(_, extra)| extra.into()))
        .chain(policy.finds_repeats().then(|| format!("no repeats up to {}", policy.up_to())));
    Vec::from_iter(parts).join(", ")
}
