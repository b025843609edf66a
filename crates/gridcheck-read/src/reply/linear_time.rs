//! Reading free text takes a fixed number of steps for each byte.

use super::{all, answer, puzzle};
use crate::cell::Alphabet;
use crate::grid::line::steps::STEPS;

fn steps(text: &str, order: Option<usize>, alphabet: &Alphabet) -> usize {
    STEPS.set(0);
    answer(text, Default::default(), order, alphabet);
    all(text, order, alphabet, |_, _| ());
    _ = puzzle(&[text], &[], order, alphabet);
    STEPS.get()
}

#[test]
fn steps_grow_in_step_with_any_text_that_repeats() {
    const PIECES: [&str; 40] = [
        "1",
        "12",
        "0",
        "-",
        ".",
        "_",
        ",",
        "|",
        "&",
        ";",
        "/",
        " ",
        "\n",
        "\n\n",
        "\t",
        "[",
        "]",
        "(",
        "{",
        "}",
        "<",
        ">",
        "=",
        "+",
        "*",
        "x",
        "a",
        "是",
        ":",
        "\\",
        "\\text{",
        "Row ",
        "```",
        "<answer>",
        "<reasoning>",
        "1-1",
        "ab 1 2 3",
        "2024-05-01T",
        "<td a=\"",
        "np.int8(",
    ];
    let mut rng = fastrand::Rng::with_seed(81);
    let alphabets = [&Alphabet::new(None, &[]), Alphabet::any()];
    let mut units = vec![String::from("1-"), ",".into()];
    let mut unit = || (0..rng.usize(1..5)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
    units.extend(std::iter::repeat_with(&mut unit).take(800));
    for (index, pair) in units.windows(2).enumerate() {
        let (order, alphabet) = ([None, Some(4)][index % 2], alphabets[index / 2 % 2]);
        let steps = |count: usize| {
            // A long first line may be looked at again for each line under it.
            let text = format!("{}\n{}", pair[0].repeat(count), pair[1].repeat(count));
            steps(&text, order, alphabet)
        };
        let (short, long) = (steps(300), steps(1200));
        assert!(long <= 6 * short + 1000, "{pair:?} took {short} steps, and then {long}");
    }
}
