//! `add` for a person.

use super::{Console, Report};
use crate::add::{AddResult, Addition};
use crate::paths::shown;
use crate::statement::{Example, Skipped};
use crate::text::count;
use crate::text::escape::brief;
use std::fmt::{self, Display, Formatter};

const LISTED_SKIPS: usize = 10;

pub fn show_skipped(console: &Console, skipped: &[Skipped]) {
    skipped
        .iter()
        .take(LISTED_SKIPS)
        .for_each(|why| console.warn(format!("skipped an example: {why}")));
}

impl Report for AddResult {
    fn show(&self, console: &Console) {
        match &self.what {
            Addition::Case { path, has_answer: true, .. } => {
                console.say(format!("Added {} and its answer.", shown(path)))
            }
            Addition::Case { path, .. } => console
                .say(format!("Added {} with no answer, so it will be UNCHECKED.", shown(path))),
            Addition::Examples { already_there, folder, taken, has_set_any_order, .. } => {
                let repeats = if *already_there > 0 {
                    format!("; {already_there} already there")
                } else {
                    String::new()
                };
                console.say(format!(
                    "Added {} to {}{repeats}.",
                    count(taken.len(), "example"),
                    shown(folder)
                ));
                // A page does not always show where an example ends, so the user gets to see it.
                for Example { input, answer } in taken {
                    console.say(format!(
                        "  {}  →  {}",
                        brief(input.trim_end(), 40),
                        brief(answer.trim_end(), 60)
                    ));
                }
                if *has_set_any_order {
                    console.say("The statement seems to allow any order, so problem.toml now has `any_order = true`.");
                }
            }
        }
    }

    fn warn(&self, console: &Console) {
        if let Addition::Case { path, invalid: Some(invalid), .. } = &self.what {
            console.warn(format!("{} does not fit the input description: {invalid}", shown(path)));
        }
    }
}

impl Display for Skipped {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Skipped::NoOutput => write!(out, "an input has no output after it"),
            Skipped::NoOutputLabel => write!(out, "an input has no `Output` after it"),
            Skipped::EmptyInput => {
                write!(
                    out,
                    "an input is empty, or runs into its output; put the `Output` heading between them"
                )
            }
            Skipped::UnreadableInput(error) => write!(out, "an input cannot be read: {error}"),
            Skipped::UnreadableOutput(error) => {
                write!(
                    out,
                    "an output cannot be read: {}",
                    error.as_deref().unwrap_or("it is empty")
                )
            }
        }
    }
}
