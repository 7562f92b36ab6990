//! The parts of a statement.

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Input,
    Constraints,
    /// The text before the Input section.
    Story,
    Output,
    /// The notes, and the explanations of the samples.
    Notes,
}
