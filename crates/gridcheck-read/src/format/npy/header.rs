//! The header of a `.npy` file.

use super::dtype::Dtype;
use crate::message::quote;
use crate::source::Source;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own headers are far shorter.
const MAX_HEADER: usize = 1 << 16;

#[derive(Debug)]
pub struct Header {
    pub len: usize,
    pub dtype: Dtype,
    pub fortran: bool,
    pub shape: Vec<u64>,
}

impl Header {
    pub fn read(source: &mut Source) -> Result<Self, String> {
        const CUT: &str = "the .npy header is cut off";
        if !source.starts_with(MAGIC) {
            return Err("this is not a .npy file".into());
        }
        source.fill(12);
        let (start, len) = match source.head()[MAGIC.len()..] {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            [version @ (0 | 4..), ..] => {
                return Err(format!(".npy version {version} is not known"));
            }
            _ => return Err(CUT.into()),
        };
        if len > MAX_HEADER {
            return Err(format!(
                "the .npy header claims {len} bytes, past the limit of {MAX_HEADER}"
            ));
        }
        source.fill(start + len);
        let text = String::from_utf8_lossy(source.head().get(start..start + len).ok_or(CUT)?)
            .replace('"', "'");
        let value = |key: &str| {
            Some(
                text.split_once(&format!("'{key}'"))?
                    .1
                    .trim_start()
                    .strip_prefix(':')?
                    .trim_start(),
            )
        };
        let damaged = || format!("the .npy header is damaged: {}", quote(text.trim()));
        let descr = value("descr").ok_or_else(damaged)?;
        let name =
            descr.strip_prefix('\'').and_then(|rest| rest.split('\'').next()).unwrap_or("records");
        let fortran = value("fortran_order")
            .filter(|rest| rest.starts_with("True") || rest.starts_with("False"));
        let sizes = value("shape")
            .and_then(|rest| Some(rest.strip_prefix('(')?.split_once(')')?.0))
            .ok_or_else(damaged)?;
        let sizes = sizes
            .split(',')
            .map(|size| size.trim().trim_end_matches('L'))
            .filter(|size| !size.is_empty());
        let shape =
            sizes.map(|size| size.parse().ok()).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Self {
            len: start + len,
            dtype: Dtype::named(name)?,
            fortran: fortran.ok_or_else(damaged)?.starts_with('T'),
            shape,
        })
    }
}
