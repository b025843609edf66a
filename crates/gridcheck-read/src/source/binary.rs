//! Names the kinds of file that hold no text, and says what to do instead.

use self::Remedy::{Do, ExtractAll, UseCommand};
use crate::message::{Message, Setting, give, message};

/// What to do with a file of some kind.
#[derive(Clone, Copy)]
enum Remedy {
    Do(&'static str),
    /// Only the command reads it, and only where it may detect the format.
    UseCommand,
    ExtractAll,
}

const AS_CSV: Remedy = Do("export it as CSV");
const UNPACK: Remedy = Do("unpack it and pipe it in, or compress it with gzip");
const AS_TEXT: Remedy = Do("save the grid as plain text or CSV");

const KINDS: &[(&[u8], &str, Remedy)] = &[
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls) or another Office file", UseCommand),
    (b"PAR1", "a Parquet file", UseCommand),
    (b"PARE", "an encrypted Parquet file", Do("save a copy without encryption")),
    (b"ARROW1", "an Arrow (Feather) file", AS_CSV),
    (b"\xff\xff\xff\xff", "an Arrow stream or another binary file", AS_CSV),
    (b"SQLite format 3", "an SQLite database", Do("export the table as CSV")),
    (b"\x89HDF", "an HDF5 file", Do("export the array with numpy.save")),
    (b"MATLAB 5", "a MATLAB file", Do("export the matrix with writematrix")),
    (b"\x80\x02", "a Python pickle", Do("export the array with numpy.save")),
    (b"\x80\x03", "a Python pickle", Do("export the array with numpy.save")),
    (b"\x80\x04", "a Python pickle", Do("export the array with numpy.save")),
    (b"\x80\x05", "a Python pickle", Do("export the array with numpy.save")),
    (b"BZh", "a bzip2 file", UNPACK),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd file", if cfg!(feature = "zstd") { UNPACK } else { UseCommand }),
    (b"\x1f\x8b", "compressed with gzip twice", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"%PDF-", "a PDF document", AS_TEXT),
    (b"{\\rtf", "an RTF document", AS_TEXT),
    (b"<?xml", "an XML document", ExtractAll),
    (b"<!DOCTYPE", "an HTML page", ExtractAll),
    (b"<html", "an HTML page", ExtractAll),
    (b"\x89PNG", "a PNG image", AS_TEXT),
    (b"\xff\xd8\xff", "a JPEG image", AS_TEXT),
    (b"GIF8", "a GIF image", AS_TEXT),
    (b"version https://git-lfs", "a Git LFS pointer", Do("fetch the data with git lfs pull")),
];

/// How much of a source shows whether it is text.
const FRONT: usize = 512;

#[cfg(feature = "parquet")]
pub fn is_binary(source: &mut crate::source::Source) -> bool {
    source.fill(FRONT);
    controls(source.head()) > 0
}

/// How many of the first bytes are such as no text has.
fn controls(start: &[u8]) -> usize {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\x0b\x0c\r\x1a\x1b".contains(byte);
    start.iter().take(FRONT).filter(is_control).count()
}

/// Why a source that starts like this cannot be read, if it is not text.
/// With `takes_markup`, XML and HTML are text.
pub fn refusal(start: &[u8], takes_markup: bool) -> Option<Message> {
    let has = |piece: &[u8]| memchr::memmem::find(start, piece).is_some();
    let is_zip = start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06");
    let (front, controls) = (start.len().min(FRONT), controls(start));
    // A table of labels may start with PAR1 or GIF8 by chance.
    let is_label =
        |magic: &[u8]| controls == 0 && magic[0].is_ascii_uppercase() && !magic.contains(&b' ');
    let (kind, remedy) = match KINDS
        .iter()
        .find(|(magic, ..)| start.starts_with(magic) && !is_label(magic))
    {
        Some(&(.., ExtractAll)) if takes_markup => return None,
        Some(&(_, kind, remedy)) => (kind, remedy),
        None if is_zip && has(b".npy") => {
            ("a NumPy .npz (zip) archive", Do("unzip it and check the .npy files"))
        }
        None if is_zip && has(b"word/") => ("a Word document (zip)", AS_TEXT),
        None if is_zip
            && (has(b"xl/") || has(b"[Content_Types]") || has(b"opendocument.spreadsheet")) =>
        {
            ("a workbook (Excel .xlsx or .ods, a zip file)", UseCommand)
        }
        None if is_zip => ("a zip archive", Do("unzip it first")),
        None if start.get(257..262) == Some(b"ustar") => ("a tar archive", Do("unpack it first")),
        None if controls > 1 + front / 32 => (
            "a binary file, or UTF-16 with no byte-order mark",
            Do("save it as UTF-8 text or as .npy"),
        ),
        None => return None,
    };
    let advice = match remedy {
        Do(advice) => advice.into(),
        UseCommand if cfg!(feature = "parquet") => {
            message!["leave out ", Setting::Format, " to read it"]
        }
        UseCommand => "check it with the gridcheck command".into(),
        ExtractAll => message!["to check every grid in its text, ", give(Setting::ExtractAll)],
    };
    Some(message![format!("this is {kind}; "), advice])
}
