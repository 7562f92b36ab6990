//! Makes lists whose elements depend on each other or on an earlier list.

use super::{BuildResult, Builder};
use crate::description::model::domain::Domain;
use crate::description::model::parents::Parents;
use crate::description::model::{Instance, List, Shape, Slot};

impl Builder<'_> {
    pub(super) fn parents(
        &mut self,
        list: &List,
        parents: &Parents,
        length: usize,
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let first = parents.vertices.low.eval_integer(&self.scope);
        let vertices = length + usize::from(parents.mark.is_none());
        let drawn =
            hints.is_empty().then(|| self.provider.links(list, vertices, parents.is_rooted));
        let mut links = match drawn.flatten() {
            Some(links) => self.spend(length as i128).map(|_| links)?,
            None => {
                let wanted = self.scalars(list, None, length, hints)?;
                parents.links(first, wanted.iter().map(Instance::number))
            }
        };
        parents.repair(&mut links);
        Ok(parents.values(first, &links).map(Instance::One).collect())
    }

    /// Rearranges the list `source`. Each hint keeps its place for as long as its value is left.
    pub(super) fn shuffled(
        &mut self,
        list: &List,
        source: Slot,
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let length = self.spend(self.scope.series[source].values().len() as i128)?;
        let series = &self.scope.series[source];
        let mut unused = series.counts().clone();
        let mut take = |value: &i128| {
            unused.get_mut(value).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
        };
        let hinted =
            hints.iter().map(|hint| Some(list.item.condition_value(hint)).filter(&mut take));
        let mut places: Vec<Option<i128>> = hinted.collect();
        let mut others: Vec<i128> = series.values().iter().copied().filter(take).collect();
        self.provider.reorder(list, &mut others);
        // Hints without a value are filled while there are values, and are dropped after that.
        let mut others = others.into_iter();
        places.resize(places.len().max(length), None);
        let values = places.into_iter().filter_map(|place| place.or_else(|| others.next()));
        Ok(values.map(|value| Instance::One(list.item.stored_value(value))).collect())
    }

    /// Takes out of `domain` what the lists hold that `slot` is disjoint from. `value_of` turns a
    /// value of theirs into one of the domain.
    pub(super) fn unshared(
        &self,
        slot: Option<Slot>,
        domain: Domain,
        value_of: impl Fn(i128) -> Option<i128>,
    ) -> Domain {
        let others = slot.iter().flat_map(|&slot| &self.description.variables[slot].disjoint_from);
        others.fold(domain, |domain, &other| {
            domain.without(self.scope.series[other].counts().keys().copied().filter_map(&value_of))
        })
    }

    /// If a later list is disjoint from the list `slot`, and this one is long enough to use up its
    /// domain, returns a random half of the domain.
    pub(super) fn leaving_room(&mut self, slot: Slot, domain: Domain, length: usize) -> Domain {
        let mut later = self.description.variables[slot..].iter();
        let (low, high) = domain.packed_ends();
        match &mut self.provider.random {
            Some(random)
                if high - low < length as i128
                    && later.any(|other| other.disjoint_from.contains(&slot)) =>
            {
                let mut values: Vec<i128> =
                    (low..=high).map(|packed| domain.unpack(packed)).collect();
                random.rng.shuffle(&mut values);
                values.truncate(values.len() / 2);
                domain.without(values.into_iter())
            }
            _ => domain,
        }
    }

    /// The values that an instance may store for an element of the list `slot`.
    pub(super) fn element_domain(&self, item: &Shape, slot: Option<Slot>) -> Domain {
        let stored = |value: i128| {
            Some(item.stored_value(value))
                .filter(|&stored| item.condition_value(&Instance::One(stored)) == value)
        };
        self.unshared(slot, item.stored_domain(&self.scope), stored)
    }
}
