//! Works out keys that collide in the hash tables of C++ and Python.

/// A hash table whose collisions anyone can work out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HashTable {
    /// C++'s unordered containers, at a size at which they have this many buckets.
    Buckets(u32),
    PythonDict,
    PythonSet,
    Pypy,
}

impl HashTable {
    /// `count` keys, none above `high`, that make the table's lookups take linear time.
    pub(super) fn colliding_keys(self, count: usize, high: i128) -> Vec<i128> {
        let (first_slot, run) = match self {
            // An integer is its own hash, so the multiples of the bucket count share one bucket.
            HashTable::Buckets(buckets) => {
                let buckets = i128::from(buckets);
                let multiples = 1..=(high / buckets).clamp(1, buckets);
                return multiples.cycle().take(count).map(|factor| factor * buckets).collect();
            }
            HashTable::PythonDict => (6, 1),
            // A set looks at ten slots in a row before it jumps.
            HashTable::PythonSet => (6, 10),
            HashTable::Pypy => (7, 1),
        };
        // Half of the keys fill the slots that a lookup of 1 visits, and the rest look 1 up.
        let slots = 1_i128 << (count.max(1).ilog2() + 3);
        let visited = std::iter::successors(Some(first_slot), |slot| Some((5 * slot + 1) % slots));
        let starts = [1].into_iter().chain(visited);
        let keys = starts
            .flat_map(|slot| slot..slot + run)
            .map(|key| if key == 1 { slots + 1 } else { key });
        keys.take(count / 2).chain(std::iter::repeat(1)).take(count).collect()
    }
}
