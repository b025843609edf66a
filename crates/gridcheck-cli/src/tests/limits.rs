//! Input past a limit, or that claims more than it holds, is refused with the reason.

use super::writers::{encode, gzip, npy};
use super::{run, verdicts};

fn refuses(input: &[u8], reason: &str) {
    let ran = verdicts("", input);
    assert!(ran.status == 2 && ran.err.contains(reason), "{reason}: {}", ran.err);
}

#[test]
fn orders_past_the_limit() {
    refuses(("1 ".repeat(32_769) + "\n").repeat(2).as_bytes(), "32768");
    refuses("1 2\n".repeat(32_769).as_bytes(), "32768");
    refuses(format!("[[{}1]]", "1,".repeat(32_768)).as_bytes(), "32768");
    refuses(format!("[{}[1]]", "[1],".repeat(32_768)).as_bytes(), "32768");
    refuses(&npy("|u1", false, &[1, 32_769, 32_769], &[1]), "32768");
}

#[test]
fn tokens_past_the_limit() {
    let token = "x".repeat((16 << 20) + 1);
    refuses(format!("[[\"{token}\"]]").as_bytes(), "16 MiB");
    refuses(format!("[[\"{token}").as_bytes(), "16 MiB");
    refuses(format!("1 2\n2 1\n1 2\n2 {token}\n").as_bytes(), "16 MiB");
}

#[test]
fn arrays_that_are_not_what_they_claim() {
    let square = [1, 2, 2, 1];
    assert_eq!(verdicts("", &npy("|u1", false, &[2, 2, 2], &square)).letters(), "VE");
    refuses(&npy("<i8", true, &[usize::MAX, 30_000, 30_000], &square), "cut off");
    refuses(&npy("|u1", false, &[2, 2], &[1, 2, 2, 1, 0]), "more data");
    refuses(&npy("|O", false, &[2, 2], &square), "pickled");
    refuses(&npy("|b1", false, &[2, 2], &square), "dtype");
    refuses(&npy("|u1", false, &[0, 9, 9], &[]), "empty");
    refuses(&npy("|u1", false, &[16, 16], &[1; 256]), "--order 4");
    refuses(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", "header");
}

#[test]
fn array_items_are_judged_by_value() {
    let floats = |first: f64| [first, 2.0, 2.0, 1.0].map(f64::to_le_bytes).concat();
    let wide = [257i64, 2, 2, 1].map(i64::to_le_bytes).concat();
    for array in [
        npy("<f8", false, &[2, 2], &floats(1.5)),
        npy("<f8", false, &[2, 2], &floats(257.0)),
        npy("<i8", false, &[2, 2], &wide),
    ] {
        assert_eq!(verdicts("--partial", &array).letters(), "I");
    }
    assert_eq!(
        verdicts("--partial", &npy("<f8", false, &[2, 2], &floats(f64::NAN))).letters(),
        "V"
    );
}

#[test]
fn utf16_that_is_cut_inside_a_character_never_passes() {
    for spaces in 0..24 {
        let mut bytes = encode(&format!("{}[[1,2],[2,1]]\n", " ".repeat(spaces)), "utf-16");
        bytes.pop();
        assert_eq!(verdicts("--format json --order 2", &bytes).status, 2);
    }
}

#[test]
#[cfg(feature = "binary-formats")]
fn cut_zstd_never_passes() {
    let whole = zstd::encode_all("4213134221343421\n".repeat(3).as_bytes(), 1).unwrap();
    assert_eq!(verdicts("", &whole.repeat(2)).letters(), "VVVVVV");
    (0..whole.len()).for_each(|len| assert_eq!(verdicts("", &whole[..len]).status, 2, "{len}"));
}

#[test]
#[cfg(feature = "binary-formats")]
fn zstd_may_have_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    std::io::Write::write_all(&mut encoder, b"4213134221343421\n").unwrap();
    assert_eq!(verdicts("", &encoder.finish().unwrap()).letters(), "V");
}

#[test]
fn bytes_that_are_no_utf8_print_as_escapes() {
    let ran = run("--symbols any", b"caf\xe9,tea\ncaf\xe9,tea\n", 2);
    assert!(ran.status == 1 && ran.out.contains("caf\\xe9"), "{ran:?}");
}

#[test]
fn cut_or_corrupt_gzip_never_passes() {
    let whole = gzip("4213134221343421\n".repeat(3).as_bytes());
    assert_eq!(verdicts("", &whole).letters(), "VVV");
    (0..whole.len()).for_each(|len| assert_eq!(verdicts("", &whole[..len]).status, 2, "{len}"));
    let mut corrupt = whole.clone();
    corrupt[whole.len() - 6] ^= 1;
    refuses(&corrupt, "cannot be read");
}
