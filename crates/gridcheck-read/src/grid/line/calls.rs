//! The calls that NumPy, PyTorch and SymPy print around their values.

const ARRAYS: [&str; 5] = ["array", "asarray", "tensor", "matrix", "Matrix"];
const SCALARS: [&str; 4] = ["int", "uint", "float", "str_"];

/// Whether a call such as `np.array(…)` holds a list.
pub fn is_array_call(name: &str) -> bool {
    ARRAYS.iter().any(|known| name.ends_with(known))
}

/// Whether a call such as `np.array(…)` or `np.int64(…)` stands for its first argument.
pub fn is_wrapping_call(name: &[u8]) -> bool {
    let last = name.rsplit(|&byte| byte == b'.').next().unwrap_or(name);
    ARRAYS.iter().chain(&SCALARS).any(|known| last.starts_with(known.as_bytes()))
}
