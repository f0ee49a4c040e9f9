//! Measures time and memory for the benchmarks.
#![allow(unsafe_code, reason = "a counting allocator and the thread's CPU clock have no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static HEAP_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

/// What glibc's malloc sets aside for a request: a header of 8 bytes, rounded up to 16, and at least 32.
fn footprint(bytes: usize) -> isize {
    (bytes + 8).next_multiple_of(16).max(32) as isize
}

fn note(allocations: u64, bytes: isize) {
    ALLOCATIONS.set(ALLOCATIONS.get() + allocations);
    HEAP_BYTES.set(HEAP_BYTES.get() + bytes);
}

// SAFETY: every call goes to the system allocator with the same arguments.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, footprint(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, footprint(size) - footprint(layout.size()));
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -footprint(layout.size()));
        unsafe { System.dealloc(block, layout) }
    }
}

/// How often this thread has allocated.
pub fn allocations() -> u64 {
    ALLOCATIONS.get()
}

/// The bytes that this thread has allocated less those that it has freed, with the allocator's overhead.
pub fn heap_bytes() -> isize {
    HEAP_BYTES.get()
}

/// The CPU time of this thread, in nanoseconds.
pub fn cpu_ns() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is valid for the call to write.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut now) };
    now.tv_sec as f64 * 1e9 + now.tv_nsec as f64
}

/// The least CPU time that `work` takes in some tries, in nanoseconds. Dropping its result is not counted.
pub fn least_ns<T>(tries: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = cpu_ns();
        let _result = std::hint::black_box(work());
        cpu_ns() - start
    };
    (0..tries).map(time).fold(f64::INFINITY, f64::min)
}
