//! Strings of a set form. Each is followed letter by letter, so that one mechanism serves to check
//! a string, to make one, and to mend one that was cut or changed.

mod automaton;
mod regex;

pub use automaton::Automaton;

/// Letters are places in the string's alphabet.
#[derive(Debug)]
pub enum Grammar {
    /// With the pattern as it was written.
    Pattern(String, Automaton),
    /// The alphabet is pairs of an opening and a closing bracket.
    Brackets,
    /// A number from 0 or from 1 up to 10 to this power, with no leading zeros.
    Integer { has_zero: bool, power: usize },
}

/// The states of an integer.
const NO_DIGIT: usize = 0;
const ZERO: usize = 1;
const POWER_OF_TEN: usize = 2;
const OTHER: usize = 3;

/// How far a string has got.
pub struct Walk<'a> {
    grammar: &'a Grammar,
    /// For brackets, the depth.
    state: usize,
    length: usize,
    /// The closing brackets that are due, with a run of one kind as one entry.
    due: Vec<(usize, usize)>,
}

impl Grammar {
    pub fn walk(&self) -> Walk<'_> {
        Walk { grammar: self, state: 0, length: 0, due: Vec::new() }
    }

    pub fn has_length(&self, length: usize) -> bool {
        self.walk().can_end(0, length, length)
    }

    /// Keeps each letter after which the string can still be finished. `pick` chooses among so many
    /// letters that can stand in for one.
    pub fn mend(
        &self,
        letters: &mut [i128],
        alphabet: usize,
        mut pick: impl FnMut(usize) -> usize,
    ) {
        let mut walk = self.walk();
        let length = letters.len();
        for (position, letter) in letters.iter_mut().enumerate() {
            let fits = |&letter: &usize| {
                walk.after(letter)
                    .is_some_and(|state| walk.can_end(state, length - position - 1, length))
            };
            // Any closing bracket stands for the right one, or nesting would nearly always deepen.
            let closer = walk.due.last().map(|due| due.0).filter(|_| *letter % 2 == 1);
            let chosen = closer.into_iter().chain([*letter as usize]).find(fits).or_else(|| {
                let others: Vec<usize> = (0..alphabet).filter(fits).collect();
                others.get(pick(others.len().max(1))).copied()
            });
            *letter = chosen.unwrap_or(0) as i128;
            walk.take(*letter as usize);
        }
    }
}

impl Walk<'_> {
    fn after(&self, letter: usize) -> Option<usize> {
        match (self.grammar, self.state, letter) {
            (Grammar::Pattern(_, automaton), state, _) => automaton.next(state, letter),
            (Grammar::Brackets, depth, _) if letter.is_multiple_of(2) => Some(depth + 1),
            (Grammar::Brackets, depth, _) => (self.due.last()?.0 == letter).then(|| depth - 1),
            (Grammar::Integer { has_zero, .. }, NO_DIGIT, 0) => has_zero.then_some(ZERO),
            (_, ZERO, _) => None,
            (_, NO_DIGIT, 1) | (_, POWER_OF_TEN, 0) => Some(POWER_OF_TEN),
            _ => Some(OTHER),
        }
    }

    /// Whether a string of this `length` can end from `state` with exactly so many `more` letters.
    fn can_end(&self, state: usize, more: usize, length: usize) -> bool {
        match (self.grammar, state) {
            (Grammar::Pattern(_, automaton), _) => automaton.can_end(state, more),
            (Grammar::Brackets, depth) => depth <= more && (more - depth).is_multiple_of(2),
            (Grammar::Integer { .. }, ZERO) => more == 0,
            (Grammar::Integer { power, .. }, OTHER) => length <= *power,
            (Grammar::Integer { power, .. }, _) => (1..=power + 1).contains(&length),
        }
    }

    /// Returns whether the letter can come next.
    pub fn take(&mut self, letter: usize) -> bool {
        let Some(state) = self.after(letter) else { return false };
        match self.due.last_mut() {
            _ if !matches!(self.grammar, Grammar::Brackets) => {}
            Some((closer, run)) if *closer == letter + 1 => *run += 1,
            Some((closer, run)) if *closer == letter && *run > 1 => *run -= 1,
            Some((closer, _)) if *closer == letter => _ = self.due.pop(),
            _ => self.due.push((letter + 1, 1)),
        }
        (self.state, self.length) = (state, self.length + 1);
        true
    }

    pub fn is_complete(&self) -> bool {
        self.can_end(self.state, 0, self.length)
    }
}
