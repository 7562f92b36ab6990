//! Uses earlier words, values and rows again, as inputs do whose parts refer to each other.

use super::Builder;
use crate::description::generate::draw::Pattern;
use crate::description::generate::parameters::{Place, Side};
use crate::description::model::domain::Domain;
use crate::description::model::{Instance, Layout, List, Shape};
use fastrand::Rng;

/// What was made anew so far.
#[derive(Default)]
pub struct Memory {
    numbers: Vec<i128>,
    words: Vec<Vec<char>>,
}

/// Half of the time one of the last few, which makes chains.
fn earlier<'a, T>(all: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    let from = if rng.bool() { all.len().saturating_sub(3) } else { 0 };
    rng.choice(&all[from..])
}

impl Builder<'_> {
    /// The memory, if this place is to use it this time.
    fn recalling(&mut self, place: Place) -> Option<(&Memory, &mut Rng)> {
        let times = self.tuning.reuse(place)?;
        let rng = &mut self.draw.as_mut()?.rng;
        (rng.u64(..times) > 0).then_some((self.memory.as_ref()?, rng))
    }

    /// An earlier number, a notable one, or one that follows the rows, if a dial asks for that.
    pub(super) fn dialled_number(&mut self, place: Place, domain: &Domain) -> Option<i128> {
        if let Some(kind) = self.tuning.notable(place) {
            return Some(self.draw.as_mut()?.notable(kind, domain.low, domain.high));
        }
        if let Some(pattern) = self.tuning.pattern(place).filter(|_| !place.is_order()) {
            let (position, rows) = self.row;
            let step = (domain.high - domain.low).saturating_mul(position as i128)
                / rows.saturating_sub(1).max(1) as i128;
            return Some(if pattern == Pattern::Ascending {
                domain.low + step
            } else {
                domain.high - step
            });
        }
        let (memory, rng) = self.recalling(place)?;
        (0..8)
            .filter_map(|_| earlier(&memory.numbers, rng).copied())
            .find(|&number| domain.contains(number))
    }

    pub(super) fn note_number(&mut self, shape: &Shape, number: i128) {
        if let (Some(memory), Shape::Number { .. }) = (&mut self.memory, shape) {
            memory.numbers.push(number);
        }
    }

    pub(super) fn recall_word(&mut self, list: &List) -> Option<Instance> {
        let (Shape::Letter(alphabet), Layout::Joined) = (&list.item, list.layout) else {
            return None;
        };
        let (memory, rng) = self.recalling(Place::of(list, Side::Order))?;
        let places =
            earlier(&memory.words, rng)?.iter().filter_map(|&letter| alphabet.place(letter));
        Some(Instance::Many(places.map(|place| Instance::One(place as i128)).collect()))
    }

    pub(super) fn note_word(&mut self, list: &List, letters: &[Instance]) {
        if let (Some(memory), Shape::Letter(alphabet)) = (&mut self.memory, &list.item) {
            memory
                .words
                .push(letters.iter().map(|letter| alphabet[letter.number() as usize]).collect());
        }
    }

    /// Whether the items of a list are to be earlier words, of which there are none yet.
    pub(super) fn lacks_words(&self, list: &List) -> bool {
        matches!(&list.item, Shape::List(word) if word.layout == Layout::Joined
            && self.tuning.reuse(Place::of(&**word, Side::Order)).is_some()
            && self.memory.as_ref().is_some_and(|memory| memory.words.is_empty()))
    }

    /// An earlier row, or the start of one.
    pub(super) fn recall_row(&mut self, list: &List, rows: &[Instance]) -> Option<Instance> {
        let (_, rng) = self.recalling(Place::of(list, Side::Order))?;
        let fields = earlier(rows, rng)?.items();
        let kept = if rng.bool() { fields.len() } else { rng.usize(..=fields.len()) };
        Some(Instance::Many(fields[..kept].to_vec()))
    }
}
