//! Fills in a package's `constants` wherever its files name them.

use super::yaml;
use crate::base::blob::Blob;
use crate::base::files::files_below;
use crate::base::paths::relative_name;
use crate::workspace::Draft;
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;
use yaml_rust2::Yaml;

const MAX_NAME: usize = 200;
/// A file that is larger than this is taken for data, and is copied unchanged.
const MAX_SIZE: usize = 16 << 20;

/// The values, each under `name` or `name.variant`.
pub struct Constants(HashMap<String, String>);

impl Constants {
    pub fn new(stated: &Yaml) -> Constants {
        let mut values = HashMap::new();
        for (name, value) in yaml::pairs(stated) {
            for name in [name.clone(), format!("{name}.value")] {
                values.extend(
                    yaml::text(value).or(yaml::text(&value["value"])).map(|text| (name, text)),
                );
            }
            for (variant, value) in yaml::pairs(value) {
                values.extend(yaml::text(value).map(|text| (format!("{name}.{variant}"), text)));
            }
        }
        Constants(values)
    }

    /// Replaces each `{{name}}`.
    pub fn fill(&self, text: &str) -> Result<String> {
        Ok(String::from_utf8(self.fill_between(text.as_bytes(), "{{", "}}")?)?)
    }

    /// Replaces each `\constant{name}`.
    pub fn fill_tex(&self, text: &str) -> Result<String> {
        Ok(String::from_utf8(self.fill_between(text.as_bytes(), "\\constant{", "}")?)?)
    }

    /// Copies a program, which may be a file or a folder, with its constants filled in.
    pub fn copy(&self, draft: &Draft, name: &str, from: &Path) -> Result<()> {
        if from.is_dir() {
            return files_below(from)?.iter().try_for_each(|file| {
                self.copy(draft, &format!("{name}/{}", relative_name(from, file)), file)
            });
        }
        let content = Blob::open(from)?;
        if self.0.is_empty() || content.len() > MAX_SIZE as u64 {
            return draft.write(name, content);
        }
        draft.write(name, self.fill_between(&content.to_vec()?, "{{", "}}")?)
    }

    /// Replaces each constant's name between `open` and `close`, and leaves other names alone.
    /// It works on bytes, because a source need not be UTF-8.
    fn fill_between(&self, mut text: &[u8], open: &str, close: &str) -> Result<Vec<u8>> {
        let mut filled = Vec::new();
        while let Some((&first, after_first)) = text.split_first() {
            let found = text.strip_prefix(open.as_bytes()).and_then(|rest| {
                let length = rest.iter().take(MAX_NAME).position(|&byte| byte == b'}')?;
                let value = self.0.get(str::from_utf8(&rest[..length]).ok()?)?;
                Some((value, rest[length..].strip_prefix(close.as_bytes())?))
            });
            match found {
                Some((value, _)) => filled.extend(value.bytes()),
                None => filled.push(first),
            }
            anyhow::ensure!(filled.len() <= 2 * MAX_SIZE, "its constants make a file over 32 MiB");
            text = found.map_or(after_first, |(_, rest)| rest);
        }
        Ok(filled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_variants_are_filled_in_and_other_braces_stay() {
        let stated = yaml::parse("test", "{n: 5, k: {value: 1.50, tex: 'a,b'}}").unwrap();
        let constants = Constants::new(&stated);
        assert_eq!(
            constants.fill("{{{n}}} {{n.value}} {{k}} {{k.tex}} {{m}} {{1, 2}} {{n} é").unwrap(),
            "{5} 5 1.50 a,b {{m}} {{1, 2}} {{n} é"
        );
        assert_eq!(constants.fill_tex(r"x^{{n}} \constant{k.tex}").unwrap(), "x^{{n}} a,b");
    }
}
