//! Keeps the supervisor small in the kernel's books.
//!
//! The peak memory that the kernel reports for a program is never below that of the process it
//! was started from. Most of the supervisor's is code that was mapped but never run.

use std::ffi::{c_int, c_void};
use std::ops::Range;

/// A page fault maps neighbouring pages too, but never past the edge of a mapping.
const STRIPE: usize = 1 << 16;

/// The read-only parts of this program and its libraries, which come back from disk when needed.
pub struct Footprint(Vec<Range<usize>>);

impl Footprint {
    pub fn find() -> Footprint {
        unsafe extern "C" fn collect(
            object: *mut libc::dl_phdr_info,
            _size: usize,
            segments: *mut c_void,
        ) -> c_int {
            // SAFETY: the loader passes a valid object, and `find` its vector.
            let (object, segments) =
                unsafe { (&*object, &mut *segments.cast::<Vec<Range<usize>>>()) };
            // SAFETY: the object has that many headers.
            let headers =
                unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
            let page = rustix::param::page_size();
            for header in headers
                .iter()
                .filter(|header| header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_W == 0)
            {
                let start = object.dlpi_addr as usize + header.p_vaddr as usize;
                let pages =
                    start.next_multiple_of(page)..(start + header.p_memsz as usize) / page * page;
                segments.extend((pages.len() >= STRIPE).then_some(pages));
            }
            0
        }
        let mut segments: Vec<Range<usize>> = Vec::new();
        // SAFETY: the callback uses the pointer only during the call.
        unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut segments).cast()) };
        let footprint = Footprint(segments);
        // Marking every other stripe makes each a mapping of its own.
        for segment in &footprint.0 {
            for start in segment.clone().step_by(2 * STRIPE) {
                advise(start..segment.end.min(start + STRIPE), libc::MADV_DONTDUMP);
            }
        }
        footprint
    }

    /// Unmaps the code, and resets the recorded peak.
    pub fn shed(&self) {
        self.0.iter().for_each(|segment| advise(segment.clone(), libc::MADV_DONTNEED));
        _ = std::fs::write("/proc/self/clear_refs", "5");
    }
}

fn advise(pages: Range<usize>, advice: c_int) {
    // SAFETY: the pages are whole, read-only and backed by a file, so nothing in them is lost.
    unsafe { libc::madvise(pages.start as *mut c_void, pages.len(), advice) };
}
