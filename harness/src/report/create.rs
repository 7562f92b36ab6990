//! `init` and `new` for a person.

use super::{Console, Report};
use crate::create::{InitResult, NewResult};
use crate::paths::shown;
use crate::text::escape::shell_word;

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
        let cases = if self.is_leetcode {
            format!("Add the page's examples with `{add} --examples FILE`")
        } else {
            format!("Put 1.in and 1.out in {folder}/tests, or use `{add}`")
        };
        console.say(format!("Created {folder}/main.rs\n{cases}, then run `{check}`."));
    }

    fn warn(&self, console: &Console) {
        self.notes.iter().for_each(|note| console.warn(note));
    }
}
