//! Properties of a whole grid. Each function takes one whose units all hold, and finds counterexamples.

use crate::groups::group_by_rank;
use crate::spec::Spec;
use crate::{Cell, Requirement, Rule, Violation};

type Place = (usize, usize);

/// A full grid of symbols.
#[derive(Clone, Copy)]
struct Table<'a, T> {
    spec: &'a Spec,
    cells: &'a [T],
}

pub(crate) fn violations<'a, T: Cell>(
    spec: &'a Spec,
    cells: &'a [T],
) -> impl Iterator<Item = Violation> {
    let (table, order) = (Table { spec, cells }, spec.order());
    spec.properties.iter().flat_map(move |property| -> Box<dyn Iterator<Item = Violation>> {
        match property {
            Requirement::Reduced => {
                let edges = (0..order).map(|k| ((0, k), k)).chain((1..order).map(|k| ((k, 0), k)));
                Box::new(table.out_of_order(Rule::Reduced, edges))
            }
            Requirement::Idempotent => {
                let squares = (0..order).map(move |k| (table.place_of_product((k, k)), k));
                Box::new(table.out_of_order(Rule::Idempotent, squares))
            }
            Requirement::Group => Box::new(table.non_group().into_iter()),
            Requirement::Symmetric => Box::new(table.asymmetries()),
            Requirement::Balanced => Box::new(table.frequent_followers()),
            // These add units, which are checked with the rows and columns.
            Requirement::Windows
            | Requirement::Disjoint
            | Requirement::Pandiagonal
            | Requirement::AntiKnight
            | Requirement::AntiKing => Box::new(std::iter::empty()),
        }
    })
}

impl<'a, T: Cell> Table<'a, T> {
    fn row(self, row: usize) -> &'a [T] {
        &self.cells[row * self.spec.order()..][..self.spec.order()]
    }

    /// The rank of the symbol in a cell.
    fn at(self, (row, column): Place) -> usize {
        self.spec.rank(self.row(row)[column]).unwrap_or(0)
    }

    fn violation(self, rule: Rule, places: Vec<Place>) -> Violation {
        let symbol = places.first().map(|&place| self.spec.symbol(self.at(place)));
        Violation { symbol, ..Violation::new(rule, places) }
    }

    fn out_of_order(
        self,
        rule: Rule,
        wanted: impl Iterator<Item = (Place, usize)>,
    ) -> impl Iterator<Item = Violation> {
        wanted.filter(move |&(place, rank)| self.at(place) != rank).map(move |(place, rank)| {
            Violation {
                expected: Some(self.spec.symbol(rank)),
                ..self.violation(rule, vec![place])
            }
        })
    }

    /// The cell that holds the product of two elements.
    fn place_of_product(self, (a, b): Place) -> Place {
        self.spec
            .lines_of_elements
            .as_deref()
            .map_or((a, b), |[rows, columns]| (rows[a], columns[b]))
    }

    /// Puts the rows and columns in the order of their elements, if they are not, to test the products.
    fn non_group(self) -> Option<Violation> {
        let Some([rows, columns]) = self.spec.lines_of_elements.as_deref() else {
            return self.non_associative();
        };
        let in_order = |&row: &usize| columns.iter().map(move |&column| self.row(row)[column]);
        let cells = Vec::from_iter(rows.iter().flat_map(in_order));
        let found = Table { cells: &cells, ..self }.non_associative()?;
        let places = found.cells.iter().map(|&product| self.place_of_product(product));
        Some(self.violation(Rule::Group, places.collect()))
    }

    fn asymmetries(self) -> impl Iterator<Item = Violation> {
        let order = self.spec.order();
        let above = (0..order).flat_map(move |a| (a + 1..order).map(move |b| (a, b)));
        above
            .filter(move |&(a, b)| self.row(a)[b] != self.row(b)[a])
            .map(move |(a, b)| self.violation(Rule::Symmetric, vec![(a, b), (b, a)]))
    }

    /// Light's test, in O(N² log N).
    ///
    /// The elements b with (a·b)·c = a·(b·c) for all a and c form a group, so the products of
    /// those that pass need no test. Each new one at least doubles the group that they make.
    fn non_associative(self) -> Option<Violation> {
        let order = self.spec.order();
        let (mut passed, mut is_product) = (Vec::new(), vec![false; order]);
        while let Some(b) = is_product.iter().position(|&is_product| !is_product) {
            let b_times: Vec<usize> = (0..order).map(|c| self.at((b, c))).collect();
            for a in 0..order {
                let (ab, a_times) = (self.at((a, b)), self.row(a));
                let mut both_ways = self.row(ab).iter().zip(&b_times);
                if let Some(c) = both_ways.position(|(&left, &bc)| left != a_times[bc]) {
                    let places = vec![(a, b), (ab, c), (b, c), (a, b_times[c])];
                    return Some(self.violation(Rule::Group, places));
                }
            }
            passed.push(b);
            is_product[b] = true;
            let mut pending = Vec::from_iter((0..order).filter(|&a| is_product[a]));
            while let Some(a) = pending.pop() {
                for product in passed.iter().map(|&b| self.at((a, b))) {
                    if !std::mem::replace(&mut is_product[product], true) {
                        pending.push(product);
                    }
                }
            }
        }
        None
    }

    /// R rows have R·(N−1) neighbours for N·(N−1) pairs of symbols. So all pairs are equally
    /// common unless one occurs more than R/N times.
    fn frequent_followers(self) -> impl Iterator<Item = Violation> {
        let (order, rows) = (self.spec.order(), self.spec.geometry.rows);
        // For each symbol in turn, its column in each row.
        let mut columns = vec![0; order * rows];
        for row in 0..rows {
            (0..order).for_each(|column| columns[self.at((row, column)) * rows + row] = column);
        }
        (0..order).flat_map(move |symbol| {
            let places = columns[symbol * rows..][..rows].iter().copied().enumerate();
            let followers: Vec<(usize, Place)> = places
                .filter(|&(_, column)| column + 1 < order)
                .map(|(row, column)| (self.at((row, column + 1)), (row, column)))
                .collect();
            let frequent =
                group_by_rank(&followers).filter(move |(_, same)| same.len() > rows / order);
            let both = |(row, column): Place| [(row, column), (row, column + 1)];
            frequent.map(move |(_, same)| {
                self.violation(Rule::Balanced, same.into_iter().flat_map(both).collect())
            })
        })
    }
}
