//! The inputs that are worth changing a little: the saved cases, and those that did something new.

use crate::base::blob::Blob;
use crate::description::Instance;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// Larger inputs take too long to change and to run.
pub const MOST_VALUES: usize = 3000;
const MOST_KEPT: usize = 2000;
/// Below so many doublings of its size, an input says little of the tuning that made it.
const TELLING_SIZE: u32 = 4;
/// A run is longer than another only by more than this, which noise seldom is.
const MARGIN: Duration = Duration::from_millis(15);

/// The kind of an answer: how it opens, how long it is and how varied. It is all that a program in
/// any language shows of the way that it went.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind([u64; 4]);

impl Kind {
    pub fn of(answer: &Blob) -> Kind {
        let start = answer.slice(0, 1024).unwrap_or_default();
        let tokens: Vec<&[u8]> =
            start.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
        let class = |token: Option<&&[u8]>| token.map_or(0, |token| class_of(token));
        let variety = tokens.iter().collect::<HashSet<_>>().len();
        Kind([
            class(tokens.first()),
            class(tokens.get(1)).min(4),
            magnitude(tokens.len() as f64),
            magnitude(variety as f64),
        ])
    }
}

/// Small numbers each have their own, and large ones one for each doubling.
fn magnitude(number: f64) -> u64 {
    if number < 4.0 { number as u64 } else { 2 + number.log2() as u64 }
}

fn class_of(token: &[u8]) -> u64 {
    let number = std::str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
    match number.filter(|number| number.is_finite()) {
        Some(number) => 1 + 2 * magnitude(number.abs()).min(70) + u64::from(number < 0.0),
        // Words are verdicts, which are few, or else results, of which a few classes are enough.
        None => 200 + xxhash_rust::xxh3::xxh3_64(token) % 32,
    }
}

#[derive(Default)]
pub struct Corpus {
    /// The seeds of the tunings that gave a new kind of answer.
    tunings: Vec<(Kind, u64)>,
    cases: Vec<Arc<Instance>>,
    kept: Vec<(Kind, Arc<Instance>)>,
    /// Each kind of answer, with the sizes of input that gave it.
    known: HashSet<(Kind, u32)>,
    hits: HashMap<Kind, usize>,
    /// The input with the longest run, if one stood out.
    slowest: Option<(Duration, Arc<Instance>)>,
}

impl Corpus {
    pub fn of_cases(cases: &[Instance]) -> Corpus {
        Corpus { cases: cases.iter().cloned().map(Arc::new).collect(), ..Corpus::default() }
    }

    /// Keeps an input whose answer is new for its size, or whose run took `extra` time, and more than
    /// any before. Returns whether the time decided.
    pub fn offer(
        &mut self,
        instance: Instance,
        kind: Kind,
        extra: Duration,
        tuning: Option<u64>,
    ) -> bool {
        let size = instance.value_count().max(1).ilog2();
        let instance = Arc::new(instance);
        *self.hits.entry(kind).or_default() += 1;
        if self.kept.len() < MOST_KEPT && self.known.insert((kind, size)) {
            self.kept.push((kind, Arc::clone(&instance)));
            self.tunings.extend(tuning.filter(|_| size >= TELLING_SIZE).map(|seed| (kind, seed)));
        }
        let is_slowest = extra
            > self.slowest.as_ref().map_or(Duration::ZERO, |(time, _)| time.mul_f64(1.3)) + MARGIN;
        if is_slowest {
            self.slowest = Some((extra, instance));
        }
        is_slowest
    }

    /// What made a small input special may do the same for a large one.
    pub fn pick_tuning(&self, rng: &mut Rng) -> Option<u64> {
        let some = (0..2).filter_map(|_| rng.choice(&self.tunings));
        some.min_by_key(|(kind, _)| self.hits[kind]).map(|&(_, seed)| seed)
    }

    /// Mostly one whose kind of answer is rare, or one that is new.
    pub fn pick(&self, rng: &mut Rng) -> Option<Arc<Instance>> {
        let way = rng.u8(..8);
        let latest = self.kept.len().saturating_sub(6);
        let rare =
            (0..4).filter_map(|_| rng.choice(&self.kept)).min_by_key(|(kind, _)| self.hits[kind]);
        let chosen = match way {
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
    fn answers_are_of_one_kind_if_they_differ_only_in_detail() {
        let same = |a: &str, b: &str| Kind::of(&a.into()) == Kind::of(&b.into());
        assert!(
            same("1000\n", "1001\n") && same("2.5", "2.75") && same("YES\n70 80", "YES\n90 75")
        );
        assert!(!same("0", "1") && !same("5", "-5") && !same("9", "90") && !same("YES", "NO"));
        assert!(!same("7 7 7 7", "7 8 9 6") && !same("7", "7 7"));
    }
}
