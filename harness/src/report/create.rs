//! What `init` and `new` tell the user.

use super::{Console, Report};
use crate::base::paths::shown;
use crate::base::text::escape::shell_word;
use crate::jobs::create::{InitResult, NewGroup, NewResult};

impl Report for InitResult {
    fn show(&self, console: &Console) {
        let path = &self.path;
        console.say(format!(
            "Created a workspace in {path}\nNext: cd {} && harness new NAME",
            shell_word(path)
        ));
    }
}

impl Report for NewResult {
    fn show(&self, console: &Console) {
        let folder = shown(&self.folder);
        let [add, check] = ["add", "check"].map(|command| console.command(command, &self.name));
        console.say(format!("Created {}", shown(&self.solution)));
        let next = match &self.pasted {
            Some(pasted) => {
                pasted.show(console);
                "Write the solution".to_string()
            }
            None if self.is_leetcode => format!("Paste its page into `{add} --page -`"),
            None => format!(
                "Put 1.in and 1.out in {folder}/tests, or paste its page into `{add} --page -`"
            ),
        };
        console.say(format!("{next}, then run `{check}`."));
    }

    fn warn(&self, console: &Console) {
        self.notes.iter().for_each(|note| console.warn(note));
        self.pasted.iter().for_each(|pasted| pasted.warn(console));
    }
}

impl Report for NewGroup {
    fn show(&self, console: &Console) {
        for problem in &self.problems {
            console.say(format!("Created {}", shown(&problem.solution)));
            problem.pasted.iter().for_each(|pasted| pasted.show(console));
            console.line("");
        }
        console.say(format!(
            "The page has {} problems. Write their solutions, then run `{}`.",
            self.problems.len(),
            console.command("check", &self.name)
        ));
    }

    fn warn(&self, console: &Console) {
        self.problems.iter().for_each(|problem| problem.warn(console));
    }
}
