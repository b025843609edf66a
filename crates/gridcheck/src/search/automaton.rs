//! A test that reads some cells one at a time, and keeps a few numbers between them.
//!
//! For `sum 12`, that *state* is what the cells to come must add up to. Fillings that reach the
//! same state have the same future, so a search looks at each state only once.

pub(crate) type State = Vec<i128>;

/// The cell that an automaton is reading.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub value: i128,
    /// How many cells came before it.
    pub index: usize,
    /// How many come after it.
    pub left: usize,
}

impl Reading {
    /// Puts the value into a sorted list. False if it was there already.
    pub fn join(self, list: &mut Vec<i128>) -> bool {
        list.binary_search(&self.value).map_err(|at| list.insert(at, self.value)).is_err()
    }
}

type Rule = Box<dyn Fn(&mut State, Reading) -> bool>;

pub(crate) struct Automaton {
    pub(super) start: State,
    rule: Rule,
    effort: usize,
}

impl Automaton {
    /// `rule` moves the state past one cell. It may return false as soon as the cells cannot
    /// pass, and at the last cell it must return whether they do.
    pub fn new<const N: usize>(
        start: [i128; N],
        rule: impl Fn(&mut [i128; N], Reading) -> bool + 'static,
    ) -> Self {
        Self::with_list(start.to_vec(), move |state, cell| {
            state.first_chunk_mut().is_some_and(|state| rule(state, cell))
        })
    }

    /// As [`new`](Self::new), for a state whose length varies.
    pub fn with_list(start: State, rule: impl Fn(&mut State, Reading) -> bool + 'static) -> Self {
        Self { start, rule: Box::new(rule), effort: 0 }
    }

    /// Says that the rule takes this many steps of the budget, beyond a look at its state.
    pub fn with_effort(self, effort: usize) -> Self {
        Self { effort, ..self }
    }

    /// The automaton that accepts exactly what this one does not.
    pub fn opposite(self) -> Self {
        // One more number at the end of the state says whether this one has failed.
        let (rule, start) = (self.rule, [self.start, vec![0]].concat());
        let opposite = Self::with_list(start, move |state, cell| {
            let has_failed = state.pop() == Some(1) || !rule(state, cell);
            if has_failed {
                state.clear();
            }
            state.push(has_failed.into());
            has_failed || cell.left > 0
        });
        opposite.with_effort(self.effort)
    }

    /// Writes the state after one more cell into `next`. False if the cells cannot pass.
    pub(super) fn read(&self, state: &State, cell: Reading, next: &mut State) -> bool {
        next.clone_from(state);
        (self.rule)(next, cell)
    }

    /// The steps that it takes to read a cell in this state, and to look up the next state.
    pub(super) fn steps(&self, state: &State) -> u64 {
        (4 + state.len() + self.effort / 4) as u64
    }
}
