//! Canonical keys, against published counts and against a reference that tries every move.

mod calls;
mod counts;
mod disguises;
mod reference;

use gridcheck::{Canonizer, Checker, Rules, UpTo};

fn key(rules: &Rules, up_to: UpTo, cells: &[u8]) -> Vec<u8> {
    let checker = Checker::new(rules.clone()).unwrap();
    Canonizer::new(&checker, up_to).unwrap().key(cells).unwrap()
}
