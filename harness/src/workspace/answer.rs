//! A case's expected output, whose encoding and line ends are cleaned only on demand.

use crate::base::blob::Blob;
use crate::base::text::clean;
use std::io;
use std::sync::OnceLock;

/// An output that equals the saved bytes is right anyway, so a large answer is often never cleaned.
#[derive(Clone)]
pub struct Answer {
    /// The bytes as they are on disk.
    pub saved: Blob,
    cleaned: OnceLock<Blob>,
}

impl Answer {
    /// An answer that is cleaned when it is first needed.
    pub fn to_clean(saved: Blob) -> Answer {
        Answer { saved, cleaned: OnceLock::new() }
    }

    /// An answer that is used byte for byte.
    pub fn as_it_is(saved: Blob) -> Answer {
        Answer { cleaned: saved.clone().into(), saved }
    }

    pub fn cleaned(&self) -> io::Result<&Blob> {
        if let Some(cleaned) = self.cleaned.get() {
            return Ok(cleaned);
        }
        let cleaned = clean::text(self.saved.clone())?;
        Ok(self.cleaned.get_or_init(|| cleaned))
    }
}
