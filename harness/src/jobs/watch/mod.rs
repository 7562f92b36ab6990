//! Follows the user's saves, and decides what to judge after each.
//!
//! `event_loop` is the engine of every command that does so. `targets` holds the state of
//! `check --watch`, and `agenda` that of `watch`.

mod agenda;
mod board;
mod entry;
mod event_loop;
mod findings;
mod inbox;
mod polling;
mod saves;
mod targets;

pub use agenda::{Agenda, Next, Placement, Task};
pub use board::{Board, neighbour, owner_of_page};
pub use entry::{TypedCase, TypingStep};
pub use event_loop::{Handler, run_event_loop};
pub use findings::{Finding, Findings, Mark, Version};
pub use inbox::Inbox;
pub use saves::{follow_saves, saves_in};
pub use targets::Targets;
