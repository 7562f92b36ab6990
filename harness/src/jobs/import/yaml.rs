//! Reads YAML that cannot be trusted, with limits on nesting and aliases.

use crate::base::files::read_text;
use crate::base::paths::name_of;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use yaml_rust2::scanner::{Scanner, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

const MAX_DEPTH: i32 = 64;
/// Each alias is a copy, and copies of copies multiply.
const MAX_ALIASES: usize = 16;
const MAX_SIZE_WITH_ALIASES: usize = 1 << 16;

/// The first document, or null if the file is missing or empty.
pub fn read(path: &Path) -> Result<Yaml> {
    parse(&name_of(path), &if path.is_file() { read_text(path)? } else { String::new() })
}

pub fn parse(file: &str, text: &str) -> Result<Yaml> {
    let mut depth = 0;
    let mut aliases = 0;
    for token in Scanner::new(text.chars()) {
        match token.1 {
            TokenType::BlockSequenceStart
            | TokenType::BlockMappingStart
            | TokenType::FlowSequenceStart
            | TokenType::FlowMappingStart => depth += 1,
            TokenType::BlockEnd | TokenType::FlowSequenceEnd | TokenType::FlowMappingEnd => {
                depth -= 1
            }
            TokenType::Alias(_) => aliases += 1,
            _ => {}
        }
        let has_few_aliases =
            aliases == 0 || (aliases <= MAX_ALIASES && text.len() <= MAX_SIZE_WITH_ALIASES);
        ensure!(
            depth <= MAX_DEPTH && has_few_aliases,
            "{file}:{}: nested over {MAX_DEPTH} deep, or with over {MAX_ALIASES} aliases",
            token.0.line()
        );
    }
    Ok(YamlLoader::load_from_str(text)
        .with_context(|| file.to_string())?
        .into_iter()
        .next()
        .unwrap_or(Yaml::Null))
}

/// A scalar as text.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

pub fn number(value: &Yaml) -> Option<f64> {
    text(value)?.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

/// A list of scalars, or the words of a string.
pub fn words(value: &Yaml) -> Option<Vec<String>> {
    match value {
        Yaml::Array(items) => items.iter().map(text).collect(),
        other => Some(text(other)?.split_whitespace().map(str::to_string).collect()),
    }
}

/// The entries of a map.
pub fn pairs(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((text(key)?, value)))
}
