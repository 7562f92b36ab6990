//! Reads the sentences that say what each line holds.

use super::steps::{Extent, Item, Step};
use crate::derive::grammar::formula::Reader;
use crate::derive::grammar::pattern::Pattern;
use crate::derive::model::expr::{Expr, Function};
use crate::derive::model::layout::{Kind, is_running, spelling};
use crate::derive::phrases::{BLOCKS, LINE_VERBS, LINE_WORDS, ROWS, TESTS, VALUE_NOUNS};
use crate::derive::text::words::{Sentence, Token};

pub struct Lines {
    pub steps: Vec<Step>,
    /// No sentence seems to bring in a line that was not understood.
    pub is_whole: bool,
}

pub struct Scanner<'a> {
    pub steps: Vec<Step>,
    /// The spellings of the names that some comparison bounds. They are surely in the input.
    pub bounded: &'a [String],
    pub declared: Vec<String>,
    /// What the repeat at hand is of, such as "query".
    noun: Option<&'a Token>,
    pub sentence: usize,
    pub starts_line: bool,
    pub rows: Vec<Pattern>,
    blocks: Vec<Pattern>,
}

/// The spellings of all that stands alone on a side of a comparison.
pub fn bounded_names(tokens: &[Token]) -> Vec<String> {
    let (mut all, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let mut reader = Reader::new(tokens, at);
        let chain = reader.attempt(Reader::chain).unwrap_or_default();
        for side in
            chain.iter().filter(|own| own.sign != '=').flat_map(|own| [&own.left, &own.right])
        {
            let name = if let Expr::Call(Function::Bars, inner) = side { &inner[0] } else { side };
            all.extend(spelling(name).filter(|own| !is_running(name) || own == "k"));
        }
        at = reader.at.max(at + 1);
    }
    all
}

/// `story` is searched for the forms of queries if the Input section has none.
pub fn lines<'a>(sentences: &'a [Sentence], story: &[Sentence], bounded: &'a [String]) -> Lines {
    let compiled = |all: &[&str]| all.iter().map(|own| Pattern::new(own)).collect::<Vec<_>>();
    let mut scanner = Scanner {
        steps: Vec::new(),
        bounded,
        declared: Vec::new(),
        noun: None,
        sentence: 0,
        starts_line: true,
        rows: compiled(ROWS),
        blocks: compiled(BLOCKS),
    };
    let mut is_whole = true;
    let mut options: Vec<Vec<Item>> = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        scanner.sentence = number;
        let (before, forms) = (scanner.steps.len(), line_forms(sentence, number));
        scanner.scan(sentence, forms.is_empty());
        if scanner.is_pending() || !options.is_empty() {
            options.extend(
                forms
                    .into_iter()
                    .filter(|form| options.iter().all(|own| own[0].word != form[0].word))
                    .collect::<Vec<_>>(),
            );
        }
        let tokens = &sentence.tokens;
        let brings_line = tokens
            .windows(3)
            .any(|own| own[0].is_word("next second third last") && own[1].is_word("line"));
        let has_item = scanner.steps[before..].iter().any(|own| matches!(own, Step::Item(_)));
        is_whole &= has_item || !brings_line;
    }
    if options.is_empty() && scanner.is_pending() {
        options = story.iter().flat_map(|own| line_forms(own, sentences.len())).collect();
    }
    if options.len() > 1
        && let Some(at) = scanner.steps.iter().rposition(|own| matches!(own, Step::Repeat { .. }))
    {
        scanner.steps.truncate(at + 1);
        scanner.steps.push(Step::Choice(options));
    }
    is_whole &= !scanner.is_pending();
    let tests = compiled(TESTS);
    let has_tests = sentences.iter().any(|own| tests.iter().any(|test| test.is_in(&own.tokens)));
    let mut steps = scanner.steps;
    let mut declared = scanner.declared;
    adopt_names(&mut steps, sentences, bounded, &mut declared);
    is_whole &= bounded.iter().all(|name| {
        declared.iter().any(|own| own.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(name))
            || name.len() > 1
    });
    if has_tests {
        open_tests(&mut steps);
    }
    Lines { steps, is_whole }
}

/// The first number counts the tests, and all after its line is one.
fn open_tests(steps: &mut Vec<Step>) {
    let Some(Step::Item(first)) = steps.first_mut() else { return };
    let count = Some(first.name.get_or_insert(Expr::Name("t".to_string(), Vec::new())).clone());
    steps.retain(|step| !matches!(step, Step::Repeat { count: own, .. } if *own == count));
    let end = 1 + steps[1..]
        .iter()
        .take_while(|step| matches!(step, Step::Item(item) if !item.starts_line))
        .count();
    if let Some(Step::Repeat { count: None, .. }) = steps.get(end) {
        steps.remove(end);
    }
    steps.insert(end, Step::Repeat { count, first: 1, extent: Extent::Tests });
}

/// What has no name takes the first that is bounded from its sentence on, and is nothing else's.
fn adopt_names(
    steps: &mut [Step],
    sentences: &[Sentence],
    bounded: &[String],
    declared: &mut Vec<String>,
) {
    for step in steps {
        let Step::Item(item @ Item { name: None, .. }) = step else { continue };
        let later = sentences[item.place.0..].iter().take(3);
        let near = later.flat_map(Sentence::parts).flat_map(bounded_names);
        let counts =
            item.count.iter().flat_map(Expr::parts).filter_map(spelling).collect::<Vec<_>>();
        let is_free = |name: &String| {
            !declared.iter().chain(&counts).any(|own| own.eq_ignore_ascii_case(name))
        };
        let far = bounded
            .iter()
            .filter(|_| item.kind != Kind::Text && item.kind != Kind::Letter)
            .cloned();
        if let Some(name) = near.chain(far).find(is_free) {
            item.name = Some(Expr::Name(name.clone(), Vec::new()));
            declared.push(name);
        }
    }
}

/// The forms that a query may have, such as `1 l r`.
pub fn line_forms(sentence: &Sentence, number: usize) -> Vec<Vec<Item>> {
    let (tokens, mut all) = (&sentence.tokens, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_opening = at == 0
            || tokens[at - 1].is_sign(":,")
            || tokens[at - 1].is_word("or and form format either as");
        let word = match token {
            Token::Number(word) | Token::Quoted(word) if is_opening && word.len() <= 10 => {
                word.clone()
            }
            Token::Sign(sign @ ('+' | '-' | '?' | '!')) if at == 0 => sign.to_string(),
            _ => continue,
        };
        let place = (number, at);
        let mut form = vec![Item { word: Some(word), place, ..Item::default() }];
        let mut reader = Reader::new(tokens, at + 1);
        while matches!(reader.peek(), Some(Token::Name(_)))
            && let Some(name) = reader.attempt(Reader::atom)
        {
            form.push(Item { name: Some(name), place, ..Item::default() });
        }
        let ends_well = reader.peek().is_none_or(|next| {
            next.is_sign(":—-,.;") || form.len() > 2 || next.is_word("or and where")
        });
        if ends_well
            && (form.len() > 1 || at == 0 && reader.peek().is_some_and(|next| next.is_sign(":—")))
        {
            all.push(form);
        }
    }
    all
}

impl<'a> Scanner<'a> {
    /// A repeat is announced, and nothing of it is known yet.
    pub fn is_pending(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Repeat { extent, .. }) if *extent != Extent::Unlikely)
    }

    pub fn is_declared(&self, name: &Expr) -> bool {
        spelling(name).is_some_and(|own| self.declared.contains(&own))
    }

    pub fn is_count(&self, count: &Expr) -> bool {
        let is_known = |name: &str| self.declared.iter().any(|own| own.eq_ignore_ascii_case(name));
        count.parts().into_iter().all(|part| match part {
            Expr::Name(base, _) => {
                spelling(part).is_some_and(|own| is_known(&own))
                    || base == "i"
                    || base.chars().all(|letter| is_known(&letter.to_string()))
            }
            other => !matches!(other, Expr::Text(_) | Expr::Dots | Expr::Call(Function::Tuple, _)),
        })
    }

    fn repeat(&mut self, count: Option<Expr>, extent: Extent) {
        match self.steps.last_mut() {
            Some(Step::Repeat { count: known, extent: own, .. })
                if *own != Extent::Unlikely
                    && (known.is_none() || count.is_none() || *known == count) =>
            {
                *own = if count.is_some() { extent } else { *own };
                *known = count.or(known.take());
            }
            _ => {
                self.noun = None;
                self.steps.push(Step::Repeat { count, first: 1, extent });
            }
        }
    }

    fn scan(&mut self, sentence: &'a Sentence, may_hold_items: bool) {
        let tokens = &sentence.tokens[..];
        let is_remark = sentence.is_guaranteed
            || tokens.first().is_some_and(|first| first.is_word("if guarantee namely sum"));
        let (mut at, mut has_subject, mut has_items) = (0, false, false);
        if may_hold_items
            && matches!(tokens.first(), Some(Token::Number(_)))
            && !tokens.get(1).is_some_and(|own| own.is_word("line"))
        {
            self.starts_line = true;
            at = self.items(tokens, 0, true);
        }
        while let Some(token) = tokens.get(at).filter(|own| !is_remark && !own.is_word("guarantee"))
        {
            let counted = |all: &[Pattern]| {
                all.iter().filter_map(|own| own.at(tokens, at)).find_map(|found| {
                    Some((found.exprs().pop().filter(|count| self.is_count(count))?, found.end))
                })
            };
            let follows = |words: &str| at > 0 && tokens[at - 1].is_word(words);
            let is_announcement =
                |count: &Expr| count.is_constant() && !follows("next then each of first there be");
            let rows = counted(&self.rows).filter(|(count, _)| *count != Expr::Whole(1));
            // "Each test has three lines" most likely says that three are described next.
            let is_unlikely =
                at > 0 && rows.as_ref().is_some_and(|(count, _)| is_announcement(count));
            let blocks = counted(&self.blocks).filter(|(count, _)| !count.is_constant());
            at += 1;
            if let Some((count, end)) = rows {
                let is_known = self.steps.iter().rev().find_map(|own| {
                    if let Step::Repeat { count, .. } = own { Some(count) } else { None }
                }) == Some(&Some(count.clone()))
                    && !self.is_pending()
                    && tokens[..at].iter().any(|own| own.is_word("these"));
                if !is_known {
                    self.repeat(
                        Some(count),
                        if is_unlikely { Extent::Unlikely } else { Extent::Line },
                    );
                }
                if tokens
                    .get(end..end + 2)
                    .is_some_and(|next| next[0].is_word("of") && next[1].is_word("length"))
                {
                    self.steps.push(Step::Item(Item {
                        kind: Kind::Text,
                        is_doubtful: true,
                        starts_line: true,
                        place: (self.sentence, end),
                        ..Item::default()
                    }));
                }
                (at, has_subject, self.starts_line) = (end, true, true);
            } else if let Some((count, end)) = blocks {
                self.repeat(Some(count), Extent::Rest);
                (at, has_subject) = (end, true);
            } else if token.is_word(LINE_VERBS) && has_subject && may_hold_items
                || token.is_sign(":,—") && has_subject && !has_items && may_hold_items
                || token.is_word("followed") && has_items
            {
                let before = self.steps.len();
                let is_verb = token.is_word("contain given followed")
                    || token.is_word("with") && self.is_pending();
                at = self.items(tokens, at, is_verb);
                has_items |= self.steps.len() > before;
                has_subject &= self.steps.len() == before;
            } else if (token.is_word(LINE_WORDS)
                || at == 1 && token.is_word("it") && self.is_pending())
                && (!has_items
                    || tokens
                        .get(at)
                        .is_some_and(|next| next.is_word("line contain") || token.is_word("next")))
            {
                has_subject = true;
                self.starts_line |= !token.is_word("then there") || !has_items;
                if token.is_word("each ith") && !has_items {
                    self.each(&tokens[at..]);
                }
            } else if has_items
                && (token.is_word("and") || token.is_sign(",;"))
                && self.goes_on(tokens, at)
            {
                at = self.items(tokens, at, true);
            } else if may_hold_items && self.brings_names(tokens, at - 1) {
                self.starts_line |= !has_items && !tokens[0].is_word("then");
                (at, has_items) = (self.items(tokens, at - 1, true).max(at), true);
            }
        }
    }

    /// After "each" or "the i-th", the rest of the sentence.
    fn each(&mut self, rest: &'a [Token]) {
        let Some(noun @ Token::Word(_)) =
            rest.iter().find(|own| !own.is_word("of these next such"))
        else {
            return;
        };
        let is_brought = rest.iter().take(6).any(|own| own.is_word("contain given described"));
        let is_part = noun.is_word("test line them contain row input")
            || VALUE_NOUNS.iter().any(|(nouns, _)| noun.is_word(nouns));
        if is_part || !is_brought || self.noun == Some(noun) || self.steps.is_empty() {
            return;
        }
        self.repeat(None, Extent::Line);
        self.noun = Some(noun);
    }
}
