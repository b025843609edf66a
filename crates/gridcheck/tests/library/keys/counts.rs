//! The published numbers of classes.

use std::collections::HashSet;

use gridcheck::{Canonizer, Checker, Rules, UpTo};

/// Every completion of `cells` from the index `from` on.
fn complete(checker: &Checker, cells: &mut [u8], from: usize, found: &mut Vec<Vec<u8>>) {
    let Some(blank) = (from..cells.len()).find(|&at| cells[at] == 0) else {
        return found.push(cells.to_vec());
    };
    for symbol in 1..=checker.order() as u8 {
        cells[blank] = symbol;
        if checker.is_valid(cells) {
            complete(checker, cells, blank, found);
        }
    }
    cells[blank] = 0;
}

fn completions(rules: Rules, mut cells: Vec<u8>) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    complete(&Checker::new(rules.partial()).unwrap(), &mut cells, 0, &mut found);
    found
}

fn classes(rules: Rules, grids: &[Vec<u8>], up_to: UpTo) -> usize {
    let checker = Checker::new(rules).unwrap();
    let canonizer = Canonizer::new(&checker, up_to).unwrap();
    HashSet::<Vec<u8>>::from_iter(grids.iter().map(|grid| canonizer.key(grid).unwrap())).len()
}

#[test]
fn the_288_sudoku_of_order_4_fall_into_2_classes() {
    let grids = completions(Rules::sudoku(4), vec![0; 16]);
    let levels = [UpTo::Exact, UpTo::Symbols, UpTo::Symmetry];
    assert_eq!(levels.map(|up_to| classes(Rules::sudoku(4), &grids, up_to)), [288, 12, 2]);
    let boxes_as_regions = Rules::latin(4).regions(b"aabbaabbccddccdd");
    assert_eq!(classes(boxes_as_regions, &grids, UpTo::Symmetry), 2);
}

#[test]
fn reduced_latin_squares_fall_into_the_known_classes() {
    for (order, known) in
        [(1, [1; 4]), (4, [4, 2, 2, 2]), (5, [56, 2, 2, 2]), (6, [9408, 22, 17, 12])]
    {
        let mut edges = vec![0; order * order];
        for line in 0..order {
            (edges[line], edges[line * order]) = (line as u8 + 1, line as u8 + 1);
        }
        let grids = completions(Rules::latin(order), edges);
        let levels = [UpTo::Exact, UpTo::Isotopy, UpTo::Symmetry, UpTo::Paratopy];
        assert_eq!(levels.map(|up_to| classes(Rules::latin(order), &grids, up_to)), known);
    }
}
