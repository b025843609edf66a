//! Asks Linux for huge pages under large allocations. With small ones, a grid of order 4096 spends
//! a quarter of its time on page faults.

use std::alloc::{GlobalAlloc, Layout, System};

/// Below this, a huge page of 2 MiB would waste too much.
const LARGE: usize = 4 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(start: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !start.is_null() {
        // SAFETY: `sysconf` only reads. The advice covers pages that the allocation lies in, and
        // changes neither their contents nor their mapping. If it is refused, nothing is lost.
        unsafe {
            let in_page = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_sub(in_page).cast(), size + in_page, libc::MADV_HUGEPAGE);
        }
    }
    start
}

// SAFETY: each call goes to the system's allocator as it is, and returns what that returns.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.realloc(start, layout, size) }, size)
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(start, layout) }
    }
}
