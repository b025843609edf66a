//! The rules that were applied, in words.

use std::collections::BTreeSet;

use gridcheck::Checker;
use gridcheck_read::{Code, Symbols, quote};

use crate::policy::{Boxes, Policy};

pub fn describe_rules(policy: &Policy, orders: &BTreeSet<usize>) -> String {
    let order = policy.required_order().or(orders.first().copied().filter(|_| orders.len() == 1));
    let shape = order.and_then(|order| Checker::new(policy.rules(order, false)).ok()?.box_shape());
    let boxes = shape.map_or("boxes".into(), |(rows, columns)| format!("{rows}x{columns} boxes"));
    let units = match (policy.boxes != Boxes::None, policy.diagonals) {
        (false, false) => "rows and columns (a Latin square)".into(),
        (false, true) => "rows, columns and diagonals".into(),
        (true, false) => format!("rows, columns and {boxes} (Sudoku)"),
        (true, true) => format!("rows, columns, {boxes} and diagonals"),
    };
    let text = |rank: usize| policy.alphabet.text(rank as Code);
    let symbols = match (policy.alphabet.symbols(), order) {
        (Symbols::From(_), Some(order)) => format!("symbols {} to {}", text(1), text(order)),
        (Symbols::From(first), None) => format!("symbols from {first}"),
        (Symbols::Any, _) => "any labels".into(),
        (Symbols::Listed(labels), _) => format!("symbols {}", quote(&labels.join(","))),
    };
    let extras = [(policy.partial, ", blanks allowed"), (policy.unique, ", exactly one solution")];
    extras
        .iter()
        .filter(|(on, _)| *on)
        .fold(format!("{units}, {symbols}"), |all, (_, extra)| all + extra)
}
