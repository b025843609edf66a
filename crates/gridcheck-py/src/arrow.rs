//! Columns of strings from PyArrow, Polars and pandas, read where they lie through Arrow's C interface.

use std::ffi::{c_int, c_void};
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::{Array, ArrayRef, BinaryArray, BinaryViewArray, LargeBinaryArray, make_array};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PySlice};

use crate::errors::wrong_call;

/// Arrow's format codes for strings and bytes: with short offsets, with long ones, and as views.
const TEXT_FORMATS: [&str; 6] = ["u", "z", "U", "Z", "vu", "vz"];

/// `ArrowArrayStream`, as the C interface lays it out. `arrow-array` reads only streams of whole tables.
#[repr(C)]
struct Stream {
    get_schema: Option<unsafe extern "C" fn(*mut Stream, *mut FFI_ArrowSchema) -> c_int>,
    get_next: Option<unsafe extern "C" fn(*mut Stream, *mut FFI_ArrowArray) -> c_int>,
    get_last_error: *const c_void,
    /// Null once the stream has been released.
    release: *const c_void,
    private_data: *mut c_void,
}

enum Chunk {
    Short(BinaryArray),
    Long(LargeBinaryArray),
    Views(BinaryViewArray),
}

#[pyclass(frozen)]
pub struct Column {
    /// Each chunk, after the number of items before it.
    chunks: Vec<(usize, Chunk)>,
    len: usize,
}

#[pymethods]
impl Column {
    /// The column in a capsule from `__arrow_c_stream__`, or `None` if it does not hold strings.
    #[staticmethod]
    #[allow(unsafe_code)]
    fn from_stream(capsule: &Bound<PyCapsule>) -> PyResult<Option<Self>> {
        let stream =
            capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast::<Stream>().as_ptr();
        // SAFETY: a capsule of this name points to a stream, and keeps it alive until the capsule is dropped.
        let Stream { get_schema, get_next, release, .. } = unsafe { stream.read() };
        let failure = || wrong_call("the Arrow column cannot be read");
        let (get_schema, get_next) =
            get_schema.zip(get_next).filter(|_| !release.is_null()).ok_or_else(failure)?;
        let mut schema = FFI_ArrowSchema::empty();
        // SAFETY: the stream is not released, and the schema is one to be filled in.
        if unsafe { get_schema(stream, &mut schema) } != 0 {
            return Err(failure());
        }
        if !TEXT_FORMATS.contains(&schema.format()) {
            return Ok(None);
        }
        let mut column = Self { chunks: Vec::new(), len: 0 };
        loop {
            let mut array = FFI_ArrowArray::empty();
            // SAFETY: as above, for an array to be filled in.
            match unsafe { get_next(stream, &mut array) } {
                0 if array.is_released() => return Ok(Some(column)),
                0 => {}
                _ => return Err(failure()),
            }
            // SAFETY: the array and its schema come from one producer, which vouches that they agree.
            let array = make_array(
                unsafe { from_ffi(array, &schema) }.map_err(|why| wrong_call(why.to_string()))?,
            );
            column.chunks.push((column.len, Chunk::new(&array)));
            column.len += array.len();
        }
    }

    fn __len__(&self) -> usize {
        self.len
    }

    /// Copies of the items, for a sample or to go with something that is no column. A null is `None`.
    fn __getitem__<'py>(
        &self,
        slice: &Bound<'py, PySlice>,
    ) -> PyResult<Vec<Option<Bound<'py, PyBytes>>>> {
        let indices = slice.indices(self.len as isize)?;
        let places = (0..indices.slicelength as isize)
            .map(|index| (indices.start + index * indices.step) as usize);
        let copy = |text: Option<&[u8]>| text.map(|text| PyBytes::new(slice.py(), text));
        Ok(places.flat_map(|place| self.items(place..place + 1, copy)).collect())
    }
}

impl Column {
    /// The grids in a range. A null is empty text, which is no grid either.
    pub fn texts(&self, range: Range<usize>) -> Vec<&[u8]> {
        self.items(range, Option::unwrap_or_default)
    }

    /// What `convert` makes of each item in a range. It gets `None` for a null.
    fn items<'c, T>(
        &'c self,
        range: Range<usize>,
        convert: impl Fn(Option<&'c [u8]>) -> T,
    ) -> Vec<T> {
        let mut items = Vec::with_capacity(range.len().min(self.len));
        let first =
            self.chunks.partition_point(|&(start, _)| start <= range.start).saturating_sub(1);
        for (start, chunk) in
            self.chunks[first..].iter().take_while(|&&(start, _)| start < range.end)
        {
            macro_rules! add {
                ($array:expr) => {{
                    let own =
                        range.start.saturating_sub(*start)..$array.len().min(range.end - start);
                    let item = |index| $array.is_valid(index).then(|| $array.value(index));
                    items.extend(own.map(item).map(&convert))
                }};
            }
            match chunk {
                Chunk::Short(array) => add!(array),
                Chunk::Long(array) => add!(array),
                Chunk::Views(array) => add!(array),
            }
        }
        items
    }
}

impl Chunk {
    /// Strings are taken as bytes, which copies nothing. The array has one of the text formats.
    fn new(array: &ArrayRef) -> Self {
        let short = array
            .as_string_opt::<i32>()
            .cloned()
            .map(Into::into)
            .or(array.as_binary_opt().cloned());
        let long = array
            .as_string_opt::<i64>()
            .cloned()
            .map(Into::into)
            .or(array.as_binary_opt().cloned());
        match (short, long, array.as_string_view_opt()) {
            (Some(short), ..) => Self::Short(short),
            (_, Some(long), _) => Self::Long(long),
            (.., Some(views)) => Self::Views(views.clone().to_binary_view()),
            _ => Self::Views(array.as_binary_view().clone()),
        }
    }
}
