//! Keeps the inputs that are worth mutating: the saved cases, and those that did something new.
//!
//! A coverage-guided fuzzer keeps the inputs that reach new code. A program in any language shows
//! only its output and its time, so here an input is new if its answer is of a new class, or if it
//! is the slowest so far.

use crate::base::blob::Blob;
use crate::description::Instance;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// Larger inputs take too long to mutate and to run.
pub const MAX_KEPT_VALUES: usize = 3000;
const MAX_KEPT: usize = 2000;
/// A tuning is remembered only from an input of at least 2 to this power values. A smaller input
/// says little about the tuning that made it.
const MIN_TUNING_LOG_SIZE: u32 = 4;
/// A run counts as longer than another only by more than this, which noise seldom is.
const MARGIN: Duration = Duration::from_millis(15);

/// A rough summary of an answer: its first two tokens, its length, and how varied it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnswerClass([u64; 4]);

impl AnswerClass {
    pub fn of(answer: &Blob) -> AnswerClass {
        let start = answer.slice(0, 1024).unwrap_or_default();
        let tokens: Vec<&[u8]> =
            start.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
        let token_class = |index: usize| tokens.get(index).map_or(0, |token| class_of(token));
        let variety = tokens.iter().collect::<HashSet<_>>().len();
        AnswerClass([
            token_class(0),
            token_class(1).min(4),
            magnitude(tokens.len() as f64),
            magnitude(variety as f64),
        ])
    }
}

/// Each small number has a magnitude to itself. Large ones share one for each doubling.
fn magnitude(number: f64) -> u64 {
    if number < 4.0 { number as u64 } else { 2 + number.log2() as u64 }
}

fn class_of(token: &[u8]) -> u64 {
    let number = std::str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
    match number.filter(|number| number.is_finite()) {
        Some(number) => 1 + 2 * magnitude(number.abs()).min(70) + u64::from(number < 0.0),
        // A word is one of a few verdicts, or else a result, for which a few classes are enough.
        None => 200 + xxhash_rust::xxh3::xxh3_64(token) % 32,
    }
}

#[derive(Default)]
pub struct Corpus {
    /// The seeds of the tunings that gave a new class of answer.
    tunings: Vec<(AnswerClass, u64)>,
    cases: Vec<Arc<Instance>>,
    kept: Vec<(AnswerClass, Arc<Instance>)>,
    /// Each class of answer, with the logarithms of the input sizes that gave it.
    known: HashSet<(AnswerClass, u32)>,
    /// How many inputs gave each class.
    hits: HashMap<AnswerClass, usize>,
    /// The input with the longest run, if one stood out.
    slowest: Option<(Duration, Arc<Instance>)>,
}

impl Corpus {
    pub fn of_cases(cases: &[Instance]) -> Corpus {
        Corpus { cases: cases.iter().cloned().map(Arc::new).collect(), ..Corpus::default() }
    }

    /// Keeps an input if its answer is new for its size, or if it is the slowest so far.
    /// `extra_time` is the part of its run that its size does not explain. Returns whether it is
    /// the slowest, since measured time has then steered the search.
    pub fn offer(
        &mut self,
        instance: Instance,
        class: AnswerClass,
        extra_time: Duration,
        tuning: Option<u64>,
    ) -> bool {
        let log_size = instance.value_count().max(1).ilog2();
        let instance = Arc::new(instance);
        *self.hits.entry(class).or_default() += 1;
        if self.kept.len() < MAX_KEPT && self.known.insert((class, log_size)) {
            self.kept.push((class, Arc::clone(&instance)));
            if let Some(seed) = tuning
                && log_size >= MIN_TUNING_LOG_SIZE
            {
                self.tunings.push((class, seed));
            }
        }
        let record = self.slowest.as_ref().map_or(Duration::ZERO, |(time, _)| *time);
        let is_slowest = extra_time > record.mul_f64(1.3) + MARGIN;
        if is_slowest {
            self.slowest = Some((extra_time, instance));
        }
        is_slowest
    }

    /// Picks a tuning that gave a rare answer. What made a small input special may do the same for
    /// a large one.
    pub fn pick_tuning(&self, rng: &mut Rng) -> Option<u64> {
        let drawn = (0..2).filter_map(|_| rng.choice(&self.tunings));
        drawn.min_by_key(|(class, _)| self.hits[class]).map(|&(_, seed)| seed)
    }

    /// Picks an input to mutate: a saved case, the slowest, a recent one, or one with a rare
    /// answer.
    pub fn pick(&self, rng: &mut Rng) -> Option<Arc<Instance>> {
        let roll = rng.u8(..8);
        let latest = self.kept.len().saturating_sub(6);
        let rare =
            (0..4).filter_map(|_| rng.choice(&self.kept)).min_by_key(|(class, _)| self.hits[class]);
        let chosen = match roll {
            0 | 1 => rng.choice(&self.cases),
            2 => self.slowest.as_ref().map(|(_, instance)| instance),
            3 | 4 => rng.choice(&self.kept[latest..]).map(|(_, instance)| instance),
            _ => None,
        };
        chosen.or(rare.map(|(_, instance)| instance)).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_of_one_class_if_they_differ_only_in_detail() {
        let same = |a: &str, b: &str| AnswerClass::of(&a.into()) == AnswerClass::of(&b.into());
        assert!(
            same("1000\n", "1001\n") && same("2.5", "2.75") && same("YES\n70 80", "YES\n90 75")
        );
        assert!(!same("0", "1") && !same("5", "-5") && !same("9", "90") && !same("YES", "NO"));
        assert!(!same("7 7 7 7", "7 8 9 6") && !same("7", "7 7"));
    }
}
