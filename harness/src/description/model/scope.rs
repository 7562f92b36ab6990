//! The scope in which bounds and conditions are evaluated: the part of an input that has been
//! generated or read so far.

use super::domain::Domain;
use super::{HUGE, Slot};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use xxhash_rust::xxh3::Xxh3Default;

#[derive(Clone, Default)]
pub struct Scope {
    /// The current value of each variable.
    pub values: Vec<i128>,
    /// The position in the innermost list, from 1.
    pub index: i128,
    /// The current values of `i` and `j`.
    pub each: [i128; 2],
    /// Each variable's value in the row before.
    pub previous: Vec<Option<i128>>,
    /// The elements of each list or column that a bound or a condition names.
    pub series: Vec<Series>,
    /// For each constraint that caps a total: the total so far.
    pub totals: Vec<i128>,
    /// For each constraint that asks for distinct rows: the values of the earlier rows.
    pub seen: Vec<HashSet<Vec<i128>>>,
}

/// A variable, or an element of a series, that can be changed to meet a condition.
#[derive(Clone, Copy)]
pub enum ValueCell {
    Variable(Slot),
    Element(Slot, usize),
}

impl Scope {
    pub fn new(variables: usize, constraints: usize) -> Scope {
        Scope {
            values: vec![0; variables],
            index: 1,
            each: [1; 2],
            previous: vec![None; variables],
            series: vec![Series::default(); variables],
            totals: vec![0; constraints],
            seen: vec![HashSet::new(); constraints],
        }
    }

    pub fn put(&mut self, cell: ValueCell, value: i128) {
        match cell {
            ValueCell::Variable(slot) => self.values[slot] = value,
            ValueCell::Element(slot, index) => self.series[slot].set(index, value),
        }
    }
}

/// How much has to be remembered of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Eq, Ord)]
pub enum SeriesDetail {
    /// Only the sum, the minimum and the maximum.
    Totals,
    /// Also how often each value occurs.
    Counts,
    /// Every element.
    #[default]
    Positions,
}

/// The elements of a list, of a matrix row by row, or of a column.
#[derive(Clone, Default)]
pub struct Series {
    detail: SeriesDetail,
    values: Vec<i128>,
    /// Where each row of a matrix ends.
    row_ends: Vec<usize>,
    sum: i128,
    /// The minimum and the maximum. Changing an element clears them.
    extremes: Option<(i128, i128)>,
    /// How often each value occurs. It is computed when first needed, and then kept up to date.
    counts: OnceCell<BTreeMap<i128, usize>>,
    /// The values that occur, and a hash of all. Each is computed when first needed after a change.
    domain: OnceCell<Domain>,
    digest: OnceCell<i128>,
}

impl Series {
    pub fn new(detail: SeriesDetail) -> Series {
        let counts =
            if detail == SeriesDetail::Counts { BTreeMap::new().into() } else { OnceCell::new() };
        Series { detail, counts, ..Series::default() }
    }

    fn forget_derived(&mut self) {
        self.domain.take();
        self.digest.take();
    }

    pub fn push(&mut self, value: i128) {
        self.forget_derived();
        self.sum = self.sum.saturating_add(value);
        let (least, most) = self.extremes.unwrap_or((value, value));
        self.extremes = Some((least.min(value), most.max(value)));
        if let Some(counts) = self.counts.get_mut() {
            *counts.entry(value).or_default() += 1;
        }
        if self.detail == SeriesDetail::Positions {
            self.values.push(value);
        }
    }

    pub fn end_row(&mut self) {
        if self.detail == SeriesDetail::Positions {
            self.row_ends.push(self.values.len());
        }
    }

    pub fn set(&mut self, index: usize, value: i128) {
        self.forget_derived();
        let old = std::mem::replace(&mut self.values[index], value);
        (self.sum, self.extremes) = (self.sum.saturating_add(value - old), None);
        if let Some(counts) = self.counts.get_mut() {
            *counts.entry(value).or_default() += 1;
            match counts.get_mut(&old) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = counts.remove(&old),
            }
        }
    }

    /// Returns a series with the same row lengths and these values.
    pub fn with_values(&self, values: impl Iterator<Item = i128>) -> Series {
        let mut series = Series { row_ends: self.row_ends.clone(), ..Series::default() };
        values.for_each(|value| series.push(value));
        series
    }

    pub fn values(&self) -> &[i128] {
        &self.values
    }

    pub fn counts(&self) -> &BTreeMap<i128, usize> {
        self.counts.get_or_init(|| {
            let mut counts = BTreeMap::new();
            self.values.iter().for_each(|&value| *counts.entry(value).or_default() += 1);
            counts
        })
    }

    pub fn domain(&self) -> Domain {
        let values = || self.counts().keys().map(|&value| (value, value));
        self.domain.get_or_init(|| Domain::scattered(values())).clone()
    }

    /// A hash of 100 bits, which is too long for two lists to share by accident. Like the code of a
    /// word, it is too large to be taken for a number.
    pub fn digest(&self) -> i128 {
        *self.digest.get_or_init(|| {
            let mut hasher = Xxh3Default::new();
            (&self.values, &self.row_ends).hash(&mut hasher);
            (1 << 100) | (hasher.digest128() >> 28) as i128
        })
    }

    pub fn sum(&self) -> i128 {
        self.sum.clamp(-HUGE, HUGE)
    }

    pub fn extremes(&self) -> Option<(i128, i128)> {
        self.extremes.or_else(|| {
            Some((*self.counts().first_key_value()?.0, *self.counts().last_key_value()?.0))
        })
    }

    fn row(&self, row: usize) -> Option<std::ops::Range<usize>> {
        let end = *self.row_ends.get(row)?;
        Some(row.checked_sub(1).map_or(0, |before| self.row_ends[before])..end)
    }

    /// The highest position in dimension 0 (elements of a list, or rows) or 1 (columns).
    pub fn extent(&self, dimension: usize) -> usize {
        let rows = (0..self.row_ends.len()).filter_map(|row| self.row(row));
        match dimension {
            0 if self.row_ends.is_empty() => self.values.len(),
            0 => self.row_ends.len(),
            _ => rows.map(|row| row.len()).max().unwrap_or(0),
        }
    }

    /// The index in `values` of the element at these positions, which count from 1.
    pub fn index_of(&self, first: i128, second: Option<i128>) -> Option<usize> {
        let from_zero = |position: i128| usize::try_from(position - 1).ok();
        match second {
            None => from_zero(first).filter(|&index| index < self.values.len()),
            Some(second) => self.row(from_zero(first)?)?.nth(from_zero(second)?),
        }
    }

    /// The inverse of `index_of`. A list has only one position, which is returned twice.
    pub fn positions(&self, index: usize) -> [i128; 2] {
        let row = self.row_ends.partition_point(|&end| end <= index);
        let from_zero = self.row(row).map_or([index; 2], |range| [row, index - range.start]);
        from_zero.map(|position| position as i128 + 1)
    }
}
