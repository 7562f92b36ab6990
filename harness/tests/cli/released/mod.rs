//! The two promises to users of a release. A test here may be added to, and never changed.

mod recipes;
mod scripts;
mod stored;
