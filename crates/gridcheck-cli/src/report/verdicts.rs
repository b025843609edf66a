//! `--output verdicts`: one word for each grid.

use gridcheck_run::{Verdict, Verdicts};

use super::console::Printer;

pub fn print_verdicts(verdicts: &Verdicts, out: &mut Printer) {
    if verdicts.errors().next().is_some() {
        let word = |index| match verdicts.outcome(index).verdict() {
            Verdict::Valid => "VALID\n",
            Verdict::Invalid => "INVALID\n",
            Verdict::Error => "ERROR\n",
        };
        return (0..verdicts.valid.len()).for_each(|index| out.print(word(index).as_bytes()));
    }
    // Both words fit 8 bytes, so there is no branch to mispredict.
    let (mut words, mut len) = (vec![0; 8 * verdicts.valid.len()], 0);
    for &valid in &verdicts.valid {
        words[len..len + 8].copy_from_slice([b"INVALID\n", b"VALID\n\0\0"][usize::from(valid)]);
        len += 8 - 2 * usize::from(valid);
    }
    out.print(&words[..len]);
}
