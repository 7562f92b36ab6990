//! Strings of a fixed form: patterns, balanced brackets and long integers.
//!
//! Each form is followed letter by letter. So one mechanism can check a string, generate one, and
//! repair one that was cut or changed.

mod automaton;
mod regex;

pub use automaton::Automaton;

/// The form of a string. Letters are given as indices in the string's alphabet.
#[derive(Clone, Debug)]
pub enum Grammar {
    /// A regular expression: its text, and its automaton.
    Pattern(String, Automaton),
    /// The alphabet is pairs of an opening and a closing bracket.
    Brackets,
    /// A number from 0 or from 1 up to 10 to this power, without leading zeros.
    Integer { has_zero: bool, power: usize },
}

// The states of `Grammar::Integer`.
const NO_DIGIT: usize = 0;
const ZERO: usize = 1;
const POWER_OF_TEN: usize = 2;
const OTHER: usize = 3;

/// The state of a grammar after the first letters of a string.
pub struct GrammarState<'a> {
    grammar: &'a Grammar,
    /// The state of the automaton or the integer. For brackets, it is the depth.
    state: usize,
    length: usize,
    /// The stack of closing brackets that must follow, as runs: a letter, and how often it repeats.
    closers: Vec<(usize, usize)>,
}

impl Grammar {
    pub fn start(&self) -> GrammarState<'_> {
        GrammarState { grammar: self, state: 0, length: 0, closers: Vec::new() }
    }

    /// Whether any string of this length has the form.
    pub fn has_length(&self, length: usize) -> bool {
        self.start().can_end(0, length, length)
    }

    /// Changes `letters` to fit the form. A letter is kept if the string can still be finished
    /// after it. Otherwise `pick` gets the number of possible replacements, and chooses one.
    pub fn repair(
        &self,
        letters: &mut [i128],
        alphabet_size: usize,
        mut pick: impl FnMut(usize) -> usize,
    ) {
        let mut current = self.start();
        let length = letters.len();
        for (position, letter) in letters.iter_mut().enumerate() {
            let fits = |&letter: &usize| {
                let remaining = length - position - 1;
                current
                    .next_state(letter)
                    .is_some_and(|state| current.can_end(state, remaining, length))
            };
            // Any closing bracket counts as the matching one. Otherwise the nesting would nearly
            // always get deeper.
            let closer = current.closers.last().map(|run| run.0).filter(|_| *letter % 2 == 1);
            let chosen = closer.into_iter().chain([*letter as usize]).find(fits).or_else(|| {
                let others: Vec<usize> = (0..alphabet_size).filter(fits).collect();
                others.get(pick(others.len().max(1))).copied()
            });
            *letter = chosen.unwrap_or(0) as i128;
            current.take(*letter as usize);
        }
    }
}

impl GrammarState<'_> {
    fn next_state(&self, letter: usize) -> Option<usize> {
        match (self.grammar, self.state, letter) {
            (Grammar::Pattern(_, automaton), state, _) => automaton.next(state, letter),
            (Grammar::Brackets, depth, _) if letter.is_multiple_of(2) => Some(depth + 1),
            (Grammar::Brackets, depth, _) => (self.closers.last()?.0 == letter).then(|| depth - 1),
            (Grammar::Integer { has_zero, .. }, NO_DIGIT, 0) => has_zero.then_some(ZERO),
            (_, ZERO, _) => None,
            (_, NO_DIGIT, 1) | (_, POWER_OF_TEN, 0) => Some(POWER_OF_TEN),
            _ => Some(OTHER),
        }
    }

    /// Whether a string of this `length` can end from `state` after exactly `remaining` letters.
    fn can_end(&self, state: usize, remaining: usize, length: usize) -> bool {
        match (self.grammar, state) {
            (Grammar::Pattern(_, automaton), _) => automaton.can_end(state, remaining),
            (Grammar::Brackets, depth) => {
                depth <= remaining && (remaining - depth).is_multiple_of(2)
            }
            (Grammar::Integer { .. }, ZERO) => remaining == 0,
            (Grammar::Integer { power, .. }, OTHER) => length <= *power,
            (Grammar::Integer { power, .. }, _) => (1..=power + 1).contains(&length),
        }
    }

    /// Advances by one letter. Returns false, and stays, if that letter cannot come next.
    pub fn take(&mut self, letter: usize) -> bool {
        let Some(state) = self.next_state(letter) else { return false };
        match self.closers.last_mut() {
            _ if !matches!(self.grammar, Grammar::Brackets) => {}
            Some((closer, run)) if *closer == letter + 1 => *run += 1,
            Some((closer, run)) if *closer == letter && *run > 1 => *run -= 1,
            Some((closer, _)) if *closer == letter => _ = self.closers.pop(),
            _ => self.closers.push((letter + 1, 1)),
        }
        (self.state, self.length) = (state, self.length + 1);
        true
    }

    pub fn is_complete(&self) -> bool {
        self.can_end(self.state, 0, self.length)
    }
}
