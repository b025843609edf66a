//! Names the kinds of file that hold no text, and says what to do instead.

const AS_CSV: &str = "export it as CSV";
const BY_COMMAND: &str = if cfg!(feature = "parquet") {
    "leave out --format to read it"
} else {
    "check it with the gridcheck command"
};
const UNPACK: &str = "unpack it and pipe it in, or compress it with gzip";
const AS_TEXT: &str = "save the grid as plain text or CSV";
const EXTRACT_ALL: &str = "to check every grid in its text, give --extract-all";

const KINDS: &[(&[u8], &str, &str)] = &[
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls) or another Office file", BY_COMMAND),
    (b"PAR1", "a Parquet file", BY_COMMAND),
    (b"PARE", "an encrypted Parquet file", "save a copy without encryption"),
    (b"ARROW1", "an Arrow (Feather) file", AS_CSV),
    (b"\xff\xff\xff\xff", "an Arrow stream or another binary file", AS_CSV),
    (b"SQLite format 3", "an SQLite database", "export the table as CSV"),
    (b"\x89HDF", "an HDF5 file", "export the array with numpy.save"),
    (b"MATLAB 5", "a MATLAB file", "export the matrix with writematrix"),
    (b"\x80\x02", "a Python pickle", "export the array with numpy.save"),
    (b"\x80\x03", "a Python pickle", "export the array with numpy.save"),
    (b"\x80\x04", "a Python pickle", "export the array with numpy.save"),
    (b"\x80\x05", "a Python pickle", "export the array with numpy.save"),
    (b"BZh", "a bzip2 file", UNPACK),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd file", if cfg!(feature = "zstd") { UNPACK } else { BY_COMMAND }),
    (b"\x1f\x8b", "compressed with gzip twice", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"%PDF-", "a PDF document", AS_TEXT),
    (b"{\\rtf", "an RTF document", AS_TEXT),
    (b"<?xml", "an XML document", EXTRACT_ALL),
    (b"<!DOCTYPE", "an HTML page", EXTRACT_ALL),
    (b"<html", "an HTML page", EXTRACT_ALL),
    (b"\x89PNG", "a PNG image", AS_TEXT),
    (b"\xff\xd8\xff", "a JPEG image", AS_TEXT),
    (b"GIF8", "a GIF image", AS_TEXT),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the data with git lfs pull"),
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
pub fn refusal(start: &[u8], takes_markup: bool) -> Option<String> {
    let has = |piece: &[u8]| memchr::memmem::find(start, piece).is_some();
    let is_zip = start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06");
    let (front, controls) = (start.len().min(FRONT), controls(start));
    // A table of labels may start with PAR1 or GIF8 by chance.
    let is_label =
        |magic: &[u8]| controls == 0 && magic[0].is_ascii_uppercase() && !magic.contains(&b' ');
    let (kind, advice) =
        match KINDS.iter().find(|(magic, ..)| start.starts_with(magic) && !is_label(magic)) {
            Some(&(.., EXTRACT_ALL)) if takes_markup => return None,
            Some(&(_, kind, advice)) => (kind, advice),
            None if is_zip && has(b".npy") => {
                ("a NumPy .npz (zip) archive", "unzip it and check the .npy files")
            }
            None if is_zip && has(b"word/") => ("a Word document (zip)", AS_TEXT),
            None if is_zip
                && (has(b"xl/") || has(b"[Content_Types]") || has(b"opendocument.spreadsheet")) =>
            {
                ("a workbook (Excel .xlsx or .ods, a zip file)", BY_COMMAND)
            }
            None if is_zip => ("a zip archive", "unzip it first"),
            None if start.get(257..262) == Some(b"ustar") => ("a tar archive", "unpack it first"),
            None if controls > 1 + front / 32 => (
                "a binary file, or UTF-16 with no byte-order mark",
                "save it as UTF-8 text or as .npy",
            ),
            None => return None,
        };
    Some(format!("this is {kind}; {advice}"))
}
