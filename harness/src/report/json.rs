//! JSON for scripts. A result's fields are its document, and are only ever added to.

use crate::jobs::scale;
use crate::jobs::stress;
use crate::jobs::verify;
use crate::judge;
use crate::workspace;
use crate::{derive, page};
use serde::{Serialize, Serializer};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<T> {
    schema: u32,
    #[serde(flatten)]
    result: T,
}

/// One line.
pub fn document(result: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(&Document { schema: SCHEMA, result })? + "\n")
}

/// In JSON, each of these is the sentence that a person gets.
macro_rules! serialize_as_words {
    ($($worded:ty),*) => {$(
        impl Serialize for $worded {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
    )*};
}

serialize_as_words!(
    judge::Cause,
    judge::Hint,
    scale::Shape,
    derive::Gap,
    derive::Obstacle,
    page::Skipped,
    stress::Note,
    verify::Detail,
    workspace::Note,
    workspace::Warning
);
