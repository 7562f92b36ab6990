//! Matches the phrasings of the table against a sentence.
//!
//! | In a phrasing | Matches |
//! |---|---|
//! | `word`, `this/that`, `≤`, `'('` | that word or sign, or one of those |
//! | `word?`, `word*` | it or nothing; any number of it |
//! | `( a b \| c )`, `[ a b \| c ]` | one of the sequences; or nothing too |
//! | `~`, `...` | up to three words that restrict nothing; anything |
//! | `{expr}` `{side}` `{names}` `{chain}` `{choices}` `{letters}` `{relation}` | what the meaning gets |

use super::choices::Choice;
use super::formula::{Reader, without_dots};
use crate::derive::model::expr::{Comparison, Expr};
use crate::derive::phrases::{CONDITIONALS, CUES};
use crate::derive::text::words::{RELATIONS, Token, literal, stem};

pub struct Pattern(Vec<Part>);

enum Part {
    Token { options: Vec<Token>, is_optional: bool, repeats: bool },
    Group(Vec<Pattern>),
    Slot(fn(&mut Reader) -> Option<Capture>),
    Gap { is_free: bool },
}

#[derive(Clone, Debug)]
pub enum Capture {
    Expr(Expr),
    Names(Vec<Expr>),
    Chain(Vec<Comparison>),
    Choices(Vec<Choice>),
    Relation(char),
}

#[derive(Clone, Debug)]
pub struct Match {
    pub end: usize,
    pub captures: Vec<Capture>,
}

impl Match {
    pub fn exprs(&self) -> Vec<Expr> {
        let expr =
            |own: &Capture| if let Capture::Expr(expr) = own { Some(expr.clone()) } else { None };
        self.captures.iter().filter_map(expr).collect()
    }
}

/// Names, with their indices, as far as they go.
pub fn names(reader: &mut Reader) -> Option<Vec<Expr>> {
    let mut list = reader.list();
    let is_name = |own: &Expr| {
        *own == Expr::Dots
            || !own.is_constant() && !own.has(|part| *part == Expr::Dots)
            || own.operands().len() > 2
    };
    list.truncate(list.iter().take_while(|(own, _)| is_name(own)).count());
    // In "n and k, k ≤ n", the second k opens a comparison.
    list.truncate(
        (0..list.len())
            .take_while(|&at| {
                list[..at].iter().all(|(own, _)| *own != list[at].0 || *own == Expr::Dots)
            })
            .count(),
    );
    reader.at = list.last()?.1;
    Some(without_dots(list.into_iter().map(|(own, _)| own).collect()))
}

impl Pattern {
    pub fn new(text: &str) -> Pattern {
        Pattern(
            options(&mut text.split_whitespace())
                .into_iter()
                .next()
                .map_or(Vec::new(), |own| own.0),
        )
    }

    /// The longest match that starts at this token.
    pub fn at(&self, tokens: &[Token], start: usize) -> Option<Match> {
        let all = self.after(tokens, vec![Match { end: start, captures: Vec::new() }]);
        all.into_iter().filter(|own| own.end > start).rev().max_by_key(|own| own.end)
    }

    pub fn is_in(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|at| self.at(tokens, at).is_some())
    }

    fn after(&self, tokens: &[Token], mut states: Vec<Match>) -> Vec<Match> {
        for part in &self.0 {
            let mut next: Vec<Match> = Vec::new();
            for state in states.into_iter().flat_map(|state| part.after(tokens, state)) {
                // One way to each place is enough, and keeps the work small.
                if next.iter().all(|known| known.end != state.end) {
                    next.push(state);
                }
            }
            states = next;
            if states.is_empty() {
                break;
            }
        }
        states
    }
}

impl Part {
    fn after(&self, tokens: &[Token], mut state: Match) -> Vec<Match> {
        let rest = &tokens[state.end.min(tokens.len())..];
        let steps = match self {
            Part::Token { options, is_optional, repeats } => {
                let is_option = |token: &&Token| {
                    options.iter().any(|own| match (own, token) {
                        (Token::Word(word), Token::Name(name)) => word == stem(name),
                        _ => own == *token,
                    })
                };
                usize::from(!is_optional)
                    ..=rest.iter().take(if *repeats { 8 } else { 1 }).take_while(is_option).count()
            }
            Part::Gap { is_free: true } => 0..=rest.len(),
            Part::Gap { .. } => {
                let is_plain = |own: &&Token| {
                    matches!(own, Token::Word(_))
                        && !own.is_word(CUES)
                        && !own.is_word(CONDITIONALS)
                };
                0..=rest.iter().take(3).take_while(is_plain).count()
            }
            Part::Group(all) => {
                return all.iter().flat_map(|own| own.after(tokens, vec![state.clone()])).collect();
            }
            Part::Slot(read) => {
                let mut reader = Reader::new(tokens, state.end);
                let Some(capture) = read(&mut reader) else { return Vec::new() };
                state.end = reader.at;
                state.captures.push(capture);
                return vec![state];
            }
        };
        steps.map(|step| Match { end: state.end + step, ..state.clone() }).collect()
    }
}

/// The sequences up to the closing bracket.
fn options<'a>(words: &mut impl Iterator<Item = &'a str>) -> Vec<Pattern> {
    let (mut all, mut parts) = (Vec::new(), Vec::new());
    while let Some(word) = words.next().filter(|word| ![")", "]"].contains(word)) {
        let part = match word {
            "|" => {
                all.push(Pattern(std::mem::take(&mut parts)));
                continue;
            }
            "(" => Part::Group(options(words)),
            "[" => Part::Group(options(words).into_iter().chain([Pattern(Vec::new())]).collect()),
            "~" | "..." => Part::Gap { is_free: word == "..." },
            "{expr}" => Part::Slot(|own| own.expr().map(Capture::Expr)),
            "{side}" => Part::Slot(|own| own.attempt(Reader::atom).map(Capture::Expr)),
            "{names}" => Part::Slot(|own| names(own).map(Capture::Names)),
            "{chain}" => Part::Slot(|own| own.chain().map(Capture::Chain)),
            "{choices}" => Part::Slot(|own| own.choices().map(Capture::Choices)),
            "{letters}" => Part::Slot(|own| {
                own.peek()?
                    .is_word("lowercase uppercase")
                    .then(|| own.choices().map(Capture::Choices))?
            }),
            "{relation}" => Part::Slot(|own| own.sign(RELATIONS).map(Capture::Relation)),
            _ => {
                let bare = word.strip_suffix(['?', '*']).unwrap_or(word);
                let options = if bare == "'/'" {
                    vec![literal(bare)]
                } else {
                    bare.split('/').map(literal).collect()
                };
                Part::Token { options, is_optional: bare != word, repeats: word.ends_with('*') }
            }
        };
        parts.push(part);
    }
    all.push(Pattern(parts));
    all
}
