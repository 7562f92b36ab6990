//! The lines of a choice: the words that open them, and what they do with a container.

use super::expr::code;
use super::{Field, Shape};

/// What an operation does with the container that the rows of its block share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Adds,
    Removes,
    Needs,
}

impl Effect {
    /// How many items the container holds afterwards. `None` if it is empty, and may not be.
    pub fn applied(effect: Option<Effect>, held: usize) -> Option<usize> {
        match effect {
            None => Some(held),
            Some(Effect::Adds) => Some(held + 1),
            Some(Effect::Removes) => held.checked_sub(1),
            Some(Effect::Needs) => (held > 0).then_some(held),
        }
    }
}

impl Shape {
    /// The words that this option of a choice may start with.
    pub fn opening_words(&self) -> &[String] {
        match self.fields().first() {
            Some(Field { shape: Shape::Word(words), .. }) => words,
            _ => &[],
        }
    }

    /// The index of the opening word of this option that a condition sees as `value`.
    pub fn opening_word(&self, value: i128) -> Option<usize> {
        self.opening_words().iter().position(|word| code(word) == value)
    }

    /// Whether this row, apart from any blocks inside it, does something with a container.
    pub fn has_effects(&self) -> bool {
        match self {
            Shape::Choice { options, effects } => {
                effects.iter().any(Option::is_some) || options.iter().any(Shape::has_effects)
            }
            other => other.fields().iter().any(|field| field.shape.has_effects()),
        }
    }
}
