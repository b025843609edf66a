//! No text may panic the extractor, and none may hide an answer that follows it in a tag.

#![no_main]

use gridcheck_read::{Alphabet, reply};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, text @ ..] = data else { return };
    let symbols = ["1..", "0..", "any", "A,B,C,D"][usize::from(choice % 4)].parse().unwrap();
    let alphabet = Alphabet::new(Some(symbols), &vec!["-".into(); usize::from(choice / 4 % 2)]);
    let order = [None, Some(2), Some(4), Some(9)][usize::from(choice / 8 % 4)];
    let text = String::from_utf8_lossy(text);

    let answer = reply::answer(&text, Default::default(), order, &alphabet);
    assert_eq!(answer.widths.iter().sum::<usize>(), answer.cells.codes.len());
    assert!(
        reply::puzzle(&[&text], &[], order, &alphabet).map_or(true, |grid| grid.order().is_some())
    );
    if choice % 4 == 0 {
        let tagged = format!("{text}</think><answer>1 2\n2 1</answer>");
        assert_eq!(
            reply::answer(&tagged, Default::default(), None, &alphabet).cells.codes,
            [1, 2, 2, 1]
        );
    }
});
