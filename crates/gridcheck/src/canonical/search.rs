//! Finds an order for the nodes of a structure that does not depend on how they were numbered.
//!
//! Nodes take colours from their neighbours until no more can be told apart. If some still tie,
//! each of them is singled out in turn, and the colours spread again. Every branch ends in an order
//! of all nodes, and the least of them wins. Two ends that read alike reveal a symmetry, which
//! spares the branches that mirror earlier ones. This is the method of McKay's nauty.

use std::cmp::{Ordering, Reverse};

use super::budget::Budget;
use super::colour::{Colour, blend};
use crate::Error;

/// Guards the stack. Singling out every row, column and symbol of order 64 takes only 192 levels.
const MOST_DEPTH: usize = 512;

/// Nothing that a structure returns may depend on the numbers of its nodes.
pub trait Structure {
    /// The colour of each node before anything has spread.
    fn first_colours(&self) -> Vec<Colour>;

    /// Blends each node's colour with those of its neighbours. `sums` has a 0 for each node.
    fn spread(&self, colours: &mut [Colour], sums: &mut [Colour]);

    /// The steps that one call of [`spread`](Self::spread) takes.
    fn steps(&self) -> usize;

    /// Spells out the structure with its nodes in this order. Two orders may read alike only if
    /// a symmetry takes the one to the other.
    fn describe(&self, nodes: &[usize]) -> Vec<u8>;
}

/// The description that all numberings of this structure share.
pub fn describe(structure: &dyn Structure, budget: &mut Budget) -> Result<Vec<u8>, Error> {
    let colours = structure.first_colours();
    let (path, trail, best, symmetries) = Default::default();
    let sums = vec![0; colours.len()];
    let mut search = Search { structure, budget, sums, path, trail, best, symmetries };
    search.visit(colours, 0)?;
    search.best.map(|end| end.description).ok_or(Error::Undecided)
}

struct Search<'a, 'b> {
    structure: &'a dyn Structure,
    budget: &'a mut Budget<'b>,
    sums: Vec<Colour>,
    /// The nodes that have been singled out on the way here.
    path: Vec<usize>,
    /// The sum of all colours at each level of that path. Ends are compared by this first, so a
    /// branch can be dropped as soon as its trail is worse than the best.
    trail: Vec<Colour>,
    best: Option<End>,
    /// For each symmetry found, the node that each node goes to.
    symmetries: Vec<Vec<usize>>,
}

struct End {
    trail: Vec<Colour>,
    description: Vec<u8>,
    path: Vec<usize>,
    nodes: Vec<usize>,
}

/// Each node after its colour, sorted.
type Sorted = Vec<(Colour, usize)>;

fn classes(sorted: &Sorted) -> impl Iterator<Item = &[(Colour, usize)]> {
    sorted.chunk_by(|one, other| one.0 == other.0)
}

impl Search<'_, '_> {
    /// Explores all below the current path, where `known` classes of nodes are told apart.
    /// Returns the length of the path at which the search goes on.
    fn visit(&mut self, mut colours: Vec<Colour>, known: usize) -> Result<usize, Error> {
        let depth = self.path.len();
        if depth > MOST_DEPTH {
            return Err(Error::Undecided);
        }
        let (sorted, count) = self.refine(&mut colours, known)?;
        self.trail.truncate(depth);
        self.trail.push(colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour)));
        if self.best.as_ref().is_some_and(|best| self.trail > best.trail) {
            return Ok(depth);
        }
        if count == sorted.len() {
            return self.reach_end(sorted.into_iter().map(|(_, node)| node).collect());
        }
        // The largest class is taken. In a Latin square, a smaller one could lead from row to row
        // without ever telling two columns apart.
        let tied = classes(&sorted).min_by_key(|class| Reverse(class.len())).unwrap_or_default();
        let mut orbits = Orbits::new(colours.len());
        for &(colour, node) in tied {
            if node != tied[0].1 {
                orbits.learn(&self.symmetries, &self.path, self.budget)?;
            }
            if orbits.least(node) != node {
                continue;
            }
            let mut singled_out = colours.clone();
            singled_out[node] = blend(colour, 1);
            self.path.push(node);
            let resume = self.visit(singled_out, count + 1)?;
            self.path.pop();
            if resume < depth {
                return Ok(resume);
            }
        }
        Ok(depth)
    }

    /// Spreads the colours until no class splits. Returns the nodes and the number of classes.
    fn refine(
        &mut self,
        colours: &mut [Colour],
        mut known: usize,
    ) -> Result<(Sorted, usize), Error> {
        let mut sorted = Sorted::with_capacity(colours.len());
        loop {
            self.budget.spend(self.structure.steps() + 2 * colours.len())?;
            self.sums.fill(0);
            self.structure.spread(colours, &mut self.sums);
            sorted.clear();
            sorted.extend(colours.iter().copied().zip(0..));
            sorted.sort_unstable();
            let count = classes(&sorted).count();
            if count <= known || count == sorted.len() {
                return Ok((sorted, count));
            }
            known = count;
        }
    }

    fn reach_end(&mut self, nodes: Vec<usize>) -> Result<usize, Error> {
        self.budget.spend(2 * self.structure.steps())?;
        let (description, depth) = (self.structure.describe(&nodes), self.path.len());
        let compare =
            |best: &End| (&self.trail, &description).cmp(&(&best.trail, &best.description));
        match self.best.as_ref().map(|best| (compare(best), best)) {
            Some((Ordering::Greater, _)) => Ok(depth),
            Some((Ordering::Equal, best)) => {
                let mut symmetry = vec![0; nodes.len()];
                best.nodes.iter().zip(nodes).for_each(|(&from, to)| symmetry[from] = to);
                // If it takes the best path to this one, all that lies below their fork mirrors
                // what has been seen.
                let mirrors = best.path.iter().map(|&node| &symmetry[node]).eq(&self.path);
                let fork = best.path.iter().zip(&self.path).position(|(one, other)| one != other);
                self.symmetries.push(symmetry);
                Ok(fork.filter(|_| mirrors).unwrap_or(depth))
            }
            Some((Ordering::Less, _)) | None => {
                let (trail, path) = (self.trail.clone(), self.path.clone());
                self.best = Some(End { trail, description, path, nodes });
                Ok(depth)
            }
        }
    }
}

/// The sets of nodes that known symmetries exchange while they keep one path in place.
struct Orbits {
    /// A smaller node of the same orbit, or the node itself if it is the least.
    links: Vec<usize>,
    /// How many symmetries have been looked at.
    learnt: usize,
}

impl Orbits {
    fn new(nodes: usize) -> Self {
        Self { links: Vec::from_iter(0..nodes), learnt: 0 }
    }

    fn learn(
        &mut self,
        symmetries: &[Vec<usize>],
        path: &[usize],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for symmetry in &symmetries[self.learnt..] {
            let keeps_path = path.iter().all(|&node| symmetry[node] == node);
            budget.spend(if keeps_path { symmetry.len() } else { 1 })?;
            for (from, &to) in symmetry.iter().enumerate().take_while(|_| keeps_path) {
                let (one, other) = (self.least(from), self.least(to));
                self.links[one.max(other)] = one.min(other);
            }
        }
        self.learnt = symmetries.len();
        Ok(())
    }

    fn least(&mut self, mut node: usize) -> usize {
        while self.links[node] != node {
            self.links[node] = self.links[self.links[node]];
            node = self.links[node];
        }
        node
    }
}
