//! The set of values that one number of an input may have.

/// The integers from `low` to `high`, except for the gaps. It is empty if `low` is above `high`.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    pub low: i128,
    pub high: i128,
    /// For each gap, the allowed values just below and just above it, in rising order.
    pub gaps: Vec<(i128, i128)>,
}

impl Domain {
    pub fn between(low: i128, high: i128) -> Domain {
        Domain { low, high, gaps: Vec::new() }
    }

    pub fn union(parts: impl Iterator<Item = (i128, i128)>) -> Domain {
        let mut parts: Vec<_> = parts.filter(|(low, high)| low <= high).collect();
        parts.sort_unstable();
        let Some(&(low, high)) = parts.first() else { return Domain::between(1, 0) };
        let mut domain = Domain::between(low, high);
        for (low, high) in parts {
            if low > domain.high + 1 {
                domain.gaps.push((domain.high, low));
            }
            domain.high = domain.high.max(high);
        }
        domain
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn contains(&self, value: i128) -> bool {
        !self.is_empty() && self.nearest(value) == value
    }

    pub fn nearest(&self, value: i128) -> i128 {
        let value = value.max(self.low).min(self.high);
        match self.gaps.iter().find(|&&(below, above)| below < value && value < above) {
            Some(&(below, above)) if value - below <= above - value => below,
            Some(&(_, above)) => above,
            None => value,
        }
    }

    /// How many integers between `low` and `value` lie in gaps.
    fn missing_below(&self, value: i128) -> i128 {
        self.gaps.iter().filter(|gap| gap.1 <= value).map(|(below, above)| above - below - 1).sum()
    }

    /// Closes the gaps by moving values towards zero. The packed values form a plain range, from
    /// which it is easy to draw.
    pub fn pack(&self, value: i128) -> i128 {
        if self.gaps.is_empty() {
            return value;
        }
        let value = self.nearest(value);
        value - self.missing_below(value) + self.missing_below(self.nearest(0))
    }

    /// The inverse of `pack`.
    pub fn unpack(&self, packed: i128) -> i128 {
        if self.gaps.is_empty() {
            return packed;
        }
        let start = packed - self.missing_below(self.nearest(0));
        let widen = |value: i128, &(below, above): &(i128, i128)| {
            if value > below { value + above - below - 1 } else { value }
        };
        self.gaps.iter().fold(start, widen)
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
