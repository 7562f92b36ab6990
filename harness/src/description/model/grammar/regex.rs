//! Parses a pattern: letters, `[classes]`, `(groups)`, `|`, `?`, `*`, `+` and `{m,n}`.

use crate::description::model::alphabet::letters_of;
use std::iter::Peekable;
use std::str::Chars;

const MAX_DEPTH: usize = 24;

pub enum Regex {
    Letters(Vec<char>),
    Sequence(Vec<Regex>),
    Either(Vec<Regex>),
    /// A part, the fewest times that it occurs, and the most times if there is a limit.
    Repeat(Box<Regex>, usize, Option<usize>),
}

type PatternChars<'a> = Peekable<Chars<'a>>;

impl Regex {
    pub fn parse(text: &str) -> Result<Regex, String> {
        let mut source = text.chars().peekable();
        let regex = parse_alternatives(&mut source, 0)?;
        source
            .next()
            .map_or(Ok(regex), |_| Err("a `)` closes nothing; as a letter it is `\\)`".into()))
    }

    pub fn letters(&self) -> Vec<char> {
        match self {
            Regex::Letters(letters) => letters.clone(),
            Regex::Sequence(parts) | Regex::Either(parts) => {
                parts.iter().flat_map(Regex::letters).collect()
            }
            Regex::Repeat(part, ..) => part.letters(),
        }
    }
}

fn parse_alternatives(source: &mut PatternChars, depth: usize) -> Result<Regex, String> {
    let mut options = Vec::new();
    while options.is_empty() || source.next_if_eq(&'|').is_some() {
        let mut parts = Vec::new();
        while let Some(first) = source.next_if(|next| !"|)".contains(*next)) {
            let part = parse_atom(first, source, depth)?;
            parts.push(match parse_repeat(source)? {
                Some((least, most)) => Regex::Repeat(Box::new(part), least, most),
                None => part,
            });
        }
        options.push(Regex::Sequence(parts));
    }
    Ok(Regex::Either(options))
}

fn parse_atom(first: char, source: &mut PatternChars, depth: usize) -> Result<Regex, String> {
    Ok(Regex::Letters(match first {
        '(' if depth == MAX_DEPTH => {
            return Err(format!("groups may be nested at most {MAX_DEPTH} deep"));
        }
        '(' => {
            let group = parse_alternatives(source, depth + 1)?;
            return source.next().map(|_| group).ok_or_else(|| "a `(` is not closed".into());
        }
        '[' => parse_class(source)?,
        '\\' => parse_escape(source)?,
        '?' | '*' | '+' | '{' => {
            return Err(format!(
                "`{first}` follows nothing to repeat; as a letter it is `\\{first}`"
            ));
        }
        letter => letters_of(&[letter])?,
    }))
}

fn parse_escape(source: &mut PatternChars) -> Result<Vec<char>, String> {
    match source.next() {
        Some('d') => Ok(('0'..='9').collect()),
        Some(letter) if !letter.is_alphanumeric() => letters_of(&[letter]),
        _ => Err("after `\\` comes a sign or `d`; write other classes out, such as `[a-z]`".into()),
    }
}

fn parse_class(source: &mut PatternChars) -> Result<Vec<char>, String> {
    let mut plain = Vec::new();
    let mut letters = Vec::new();
    if source.peek() == Some(&'^') {
        return Err("list the letters that are allowed; as a letter, `^` is `\\^`".into());
    }
    loop {
        match source.next() {
            Some(']') if plain.len() + letters.len() > 0 => {
                return Ok([letters_of(&plain)?, letters].concat());
            }
            Some('\\') => letters.extend(parse_escape(source)?),
            Some(letter) => plain.push(letter),
            None => return Err("a `[` is not closed".into()),
        }
    }
}

/// Parses the `?`, `*`, `+` or count after a part, as the fewest and the most repeats.
fn parse_repeat(source: &mut PatternChars) -> Result<Option<(usize, Option<usize>)>, String> {
    Ok(Some(match source.next_if(|next| "?*+{".contains(*next)) {
        None => return Ok(None),
        Some('?') => (0, Some(1)),
        Some('*') => (0, None),
        Some('+') => (1, None),
        Some(_) => {
            let inside: String = source.take_while(|&next| next != '}').collect();
            let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
            match (least.trim().parse(), most.trim().parse()) {
                (Ok(least), _) if most.trim().is_empty() => (least, None),
                (Ok(least), Ok(most)) if least <= most => (least, Some(most)),
                _ => return Err("a count is written `{3}`, `{1,5}` or `{2,}`".into()),
            }
        }
    }))
}
