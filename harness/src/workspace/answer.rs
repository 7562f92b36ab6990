//! A case's answer, cleaned only when something asks for that.

use crate::base::blob::Blob;
use crate::base::text::clean;
use std::io;
use std::sync::OnceLock;

/// An output of the very same bytes is right, and spares a pass over a large answer.
#[derive(Clone)]
pub struct Answer {
    pub saved: Blob,
    cleaned: OnceLock<Blob>,
}

impl Answer {
    pub fn to_clean(saved: Blob) -> Answer {
        Answer { saved, cleaned: OnceLock::new() }
    }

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
