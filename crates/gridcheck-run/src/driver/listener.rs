//! How a front end hears of a run while it goes on.

use gridcheck_read::{Batch, Block, Filter, Message, Plan};

use crate::judge::{Checkers, Verdicts};
use crate::report::Judged;

/// Writes what is slow to write about a batch, on any thread and before the batch's turn.
pub type WriteAhead = Box<dyn Fn(&Batch, &Verdicts, &mut Checkers, &mut Vec<u8>) + Sync>;

/// Is told everything in the order of the input, by one thread at a time.
pub trait Listener: Send {
    fn start_source(&mut self, name: &str);

    /// Something worth knowing about how this source is read.
    fn note(&mut self, source: &str, note: Message);

    fn batch(&mut self, judged: Judged, checkers: &mut Checkers);

    /// The current source cannot be read, or not to its end.
    fn failure(&mut self, why: Message);

    /// What it writes comes back as [`Judged::written_ahead`].
    fn write_ahead(&self) -> Option<WriteAhead> {
        None
    }

    /// A listener that wants the text of the records returns what finds it, and gets [`Self::records`].
    fn filter<'p>(&mut self, _plan: &'p Plan) -> Result<Option<Filter<'p>>, Message> {
        Ok(None)
    }

    fn records(&mut self, _filter: &mut Filter, _block: &Block, _valid: &[bool]) {}

    /// Whether the run should end here, as when its output has nowhere to go.
    fn is_cut_off(&self) -> bool {
        false
    }
}

/// Is told by any thread how far the current source has been checked.
pub trait Progress: Sync {
    /// `total` is the size of the source, if that is known.
    fn start(&self, total: Option<u64>);

    fn set(&self, bytes: u64, grids: u64);
}

/// For a run that nobody watches.
impl Progress for () {
    fn start(&self, _: Option<u64>) {}

    fn set(&self, _: u64, _: u64) {}
}
