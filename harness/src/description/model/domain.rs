//! The set of values that one number of an input may have.

use super::primes::{LONGEST_PRIME_GAP, is_prime};
use std::rc::Rc;

/// The integers from `low` to `high`, except for the gaps. It is empty if `low` is above `high`.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    pub low: i128,
    pub high: i128,
    /// In rising order. There may be as many as a list has elements, so copies share them.
    gaps: Option<Rc<[Gap]>>,
    pub members: Members,
}

#[derive(Debug)]
struct Gap {
    /// The allowed values just below and just above it.
    below: i128,
    above: i128,
    /// How many integers lie in this gap and in those before it.
    missing: i128,
}

/// What kind of set a domain is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Members {
    /// The few ranges that a description wrote.
    #[default]
    Ranges,
    /// Its gaps come from the elements of a list, so there are too many to go through.
    Scattered,
    /// Only the primes between its ends. They are not gaps, and packing leaves them where they are.
    Primes,
}

impl Domain {
    pub fn between(low: i128, high: i128) -> Domain {
        Domain { low, high, gaps: None, members: Members::Ranges }
    }

    pub fn primes(low: i128, high: i128) -> Domain {
        let range = Domain::between(low.max(2), high.min(u64::MAX.into()));
        Domain { members: Members::Primes, ..range }
    }

    pub fn union(parts: impl Iterator<Item = (i128, i128)>) -> Domain {
        let mut parts: Vec<_> = parts.filter(|(low, high)| low <= high).collect();
        parts.sort_unstable();
        let Some(&(low, high)) = parts.first() else { return Domain::between(1, 0) };
        let mut domain = Domain::between(low, high);
        let mut gaps = Vec::new();
        let mut missing = 0;
        for (low, high) in parts {
            if low > domain.high + 1 {
                missing += low - domain.high - 1;
                gaps.push(Gap { below: domain.high, above: low, missing });
            }
            domain.high = domain.high.max(high);
        }
        Domain { gaps: (!gaps.is_empty()).then(|| gaps.into()), ..domain }
    }

    pub fn scattered(parts: impl Iterator<Item = (i128, i128)>) -> Domain {
        Domain { members: Members::Scattered, ..Domain::union(parts) }
    }

    /// Returns the domain without these values. One of primes stays as it is.
    pub fn without(self, taken: impl Iterator<Item = i128>) -> Domain {
        if self.members == Members::Primes {
            return self;
        }
        let mut gaps: Vec<_> =
            self.gaps().chain(taken.map(|value| (value - 1, value + 1))).collect();
        gaps.sort_unstable();
        gaps.push((self.high, self.high));
        let mut start = self.low;
        Domain::scattered(gaps.into_iter().map(|(below, above)| {
            let part = (start, below.min(self.high));
            start = start.max(above);
            part
        }))
    }

    /// For each gap, the allowed values just below and just above it.
    pub fn gaps(&self) -> impl Iterator<Item = (i128, i128)> {
        self.gaps.iter().flat_map(|gaps| gaps.iter()).map(|gap| (gap.below, gap.above))
    }

    /// Whether it has every integer between its ends.
    pub fn is_one_range(&self) -> bool {
        self.gaps.is_none() && self.members != Members::Primes
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
            || self.members == Members::Primes && !(self.low..=self.high).any(is_prime)
    }

    /// How many values it has, or `enough` if that is less.
    pub fn count_up_to(&self, enough: i128) -> i128 {
        let (low, high) = self.packed_ends();
        if self.members == Members::Primes && (high - low) / LONGEST_PRIME_GAP < enough {
            let primes = (low..=high).filter(|&number| is_prime(number));
            return primes.take(enough.try_into().unwrap_or(usize::MAX)).count() as i128;
        }
        (high - low + 1).max(0).min(enough)
    }

    pub fn contains(&self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
            && if self.members == Members::Primes {
                is_prime(value)
            } else {
                self.nearest(value) == value
            }
    }

    pub fn nearest(&self, value: i128) -> i128 {
        let value = value.max(self.low).min(self.high);
        if self.members == Members::Primes {
            let steps = 1..=LONGEST_PRIME_GAP.min(self.high - self.low);
            let around = steps.flat_map(|step| [value - step, value + step]);
            return [value]
                .into_iter()
                .chain(around)
                .find(|&near| self.contains(near))
                .unwrap_or(value);
        }
        let Some(gaps) = &self.gaps else { return value };
        match gaps.get(gaps.partition_point(|gap| gap.above <= value)) {
            Some(gap) if gap.below < value && value - gap.below <= gap.above - value => gap.below,
            Some(gap) if gap.below < value => gap.above,
            _ => value,
        }
    }

    /// The next value after `member`: upwards if `step` is 1, and downwards if it is -1.
    pub fn beside(&self, member: i128, step: i128) -> Option<i128> {
        if self.members == Members::Primes {
            let onwards = (1..).map(|distance| member + distance * step);
            let mut inside = onwards.take_while(|value| (self.low..=self.high).contains(value));
            return inside.find(|&value| is_prime(value));
        }
        Some(self.unpack(self.pack(member) + step)).filter(|&value| self.contains(value))
    }

    /// How many integers between `low` and `value` lie in gaps.
    fn missing_below(&self, value: i128) -> i128 {
        self.missing_in(|gap| gap.above <= value)
    }

    /// How many integers lie in the first gaps, for which `is_passed` is true.
    fn missing_in(&self, is_passed: impl Fn(&Gap) -> bool) -> i128 {
        let gaps = self.gaps.as_deref().unwrap_or_default();
        gaps[..gaps.partition_point(is_passed)].last().map_or(0, |gap| gap.missing)
    }

    /// Closes the gaps by moving values towards zero. The packed values form a plain range, from
    /// which it is easy to draw.
    pub fn pack(&self, value: i128) -> i128 {
        if self.gaps.is_none() {
            return value;
        }
        let value = self.nearest(value);
        value - self.missing_below(value) + self.missing_below(self.nearest(0))
    }

    /// The inverse of `pack`.
    pub fn unpack(&self, packed: i128) -> i128 {
        if self.gaps.is_none() {
            return if self.members == Members::Primes { self.nearest(packed) } else { packed };
        }
        let start = packed - self.missing_below(self.nearest(0));
        start + self.missing_in(|gap| gap.above - gap.missing <= start)
    }

    pub fn packed_ends(&self) -> (i128, i128) {
        (self.pack(self.low), self.pack(self.high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_numbers_the_values_of_a_union_without_gaps() {
        let domain = Domain::union([(10, 11), (-9, -8), (2, 3), (3, 4), (7, 6)].into_iter());
        let (low, high) = domain.packed_ends();
        let values: Vec<i128> = (low..=high).map(|packed| domain.unpack(packed)).collect();
        assert_eq!(values, [-9, -8, 2, 3, 4, 10, 11]);
        assert!(values.iter().map(|&value| domain.pack(value)).eq(low..=high));
        assert_eq!([0, 6, 9, 99].map(|value| domain.nearest(value)), [2, 4, 10, 11]);
    }
}
