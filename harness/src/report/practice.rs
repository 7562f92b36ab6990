//! What `practice` tells the user.

use super::{Console, Report, paint, style};
use crate::base::paths::shown;
use crate::base::text::count;
use crate::base::units::readable_duration;
use crate::jobs::practice::{Attempt, PracticeSession};

impl Report for PracticeSession<'_> {
    fn show(&self, console: &Console) {
        console.line(format!(
            "\nWrite your attempt in {}\nEach save is judged. The clock is running; Ctrl-C stops \
             it.",
            paint(style::BOLD, shown(&self.path))
        ));
    }
}

impl Report for Attempt {
    fn show(&self, console: &Console) {
        let time = readable_duration(self.elapsed);
        if !self.is_solved {
            let number = self.number;
            return console.line(paint(
                style::DIM,
                format!("Attempt {number}, at {time}. Save again when ready."),
            ));
        }
        let solved = format!("Solved in {time}, with {}.", count(self.number, "attempt"));
        let best =
            self.best_before.map(|best| format!(" Your best before: {}.", readable_duration(best)));
        console.line(paint(style::GREEN.bold(), solved) + &best.unwrap_or_default());
    }
}
