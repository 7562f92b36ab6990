//! Draws random values, favouring those that break solutions: bounds, zeros, equal and negative
//! values, sorted runs, paths and stars, and values that overflow.
use super::collisions::HashTable;
use crate::description::model::Graph;
use crate::description::model::domain::Domain;
use crate::description::model::parents::Links;
use fastrand::Rng;

/// Near these values, a sum, a square or a cast overflows a common type.
const OVERFLOWS: [i128; 8] =
    [255, 46_341, 65_536, 1 << 30, (1 << 31) - 1, 1 << 32, 3_037_000_500, 1 << 53];

/// What kind of input to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// Lengths stay within this, unless their bounds force more.
    pub size: u64,
    /// Values stay within this many bits of zero, unless their bounds force more.
    pub bits: u32,
    pub aim: Aim,
}

/// What an input is generated for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// A different mix of edge cases for each seed.
    Varied,
    /// Every length as long as the size allows.
    Largest(Pattern),
    /// As many tests as the bounds allow, even if each one has to be small.
    ManyTests,
}

/// How the values of a list relate to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Random,
    /// For a graph, a path.
    Ascending,
    /// For a graph, a star.
    Descending,
    Highest,
    Lowest,
    Equal,
    FewValues,
    Extremes,
    Negative,
    Runs,
    Alternating,
    Mirrored,
    /// Mostly the lowest value, as in a maze that can be crossed.
    Sparse,
    /// Only for a graph: a path with a leaf on each vertex, so both deep and branching.
    Caterpillar,
    /// Each element is the index of the next, and the last is its own.
    Chain,
    /// Each element is the index of the one before, and the first is its own.
    ChainBack,
    /// Like `Chain`, but the last leads to the first.
    Cycle,
    /// Only for a graph: an edge from each of its first vertices to every later one of those.
    Dense,
    Colliding(HashTable),
}

/// Classes of numbers that uniform random values almost never fall in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberClass {
    /// Large and nearly equal, so that rounding cannot tell them apart.
    NearTheTop,
    /// At or next to a power of two or ten.
    Round,
    /// With few different prime factors.
    Smooth,
    /// With any number of digits, each about equally likely.
    AnyScale,
    /// Within 3 of the value nearest to zero.
    Tiny,
}

impl Plan {
    /// The value of `bits` that puts no limit on values.
    pub const ALL_BITS: u32 = 120;

    pub fn largest(size: u64, pattern: Pattern) -> Plan {
        Plan { size, bits: Plan::ALL_BITS, aim: Aim::Largest(pattern) }
    }
}

/// The random choices for one input, which follow its plan.
pub struct RandomSource {
    pub rng: Rng,
    pub plan: Plan,
    /// When set, most values of this input sit at one end of their range.
    bias: Option<Pattern>,
    /// Some values that were drawn lately. They are repeated now and then, to make equal values.
    recent: [i128; 4],
    /// The colliding keys that were last worked out.
    keys: Vec<i128>,
}

impl RandomSource {
    pub fn new(plan: Plan, seed: u64) -> RandomSource {
        let mut rng = Rng::with_seed(seed);
        let bias =
            [Pattern::Highest, Pattern::Highest, Pattern::Lowest].get(rng.usize(..20)).copied();
        RandomSource { rng, plan, bias, recent: [0; 4], keys: Vec::new() }
    }

    /// Draws a length, or a number that a length depends on.
    pub fn size(&mut self, low: i128, high: i128) -> i128 {
        let size = i128::from(self.plan.size);
        match self.plan.aim {
            Aim::Largest(_) | Aim::ManyTests => size.clamp(low, high),
            Aim::Varied => {
                let top = size.max(low + size / 2).clamp(low, high);
                if self.rng.bool() { top } else { self.rng.i128(low..=top) }
            }
        }
    }

    /// Draws the number of tests. `to_fill` is how many of the largest tests reach the cap on a
    /// sum.
    pub fn test_count(&mut self, low: i128, high: i128, to_fill: Option<i128>) -> i128 {
        let count = match self.plan.aim {
            Aim::Largest(_) => to_fill.unwrap_or(high),
            Aim::ManyTests => high,
            Aim::Varied if self.rng.u8(..16) == 0 => {
                let count = self.plan.size.min(1000);
                self.plan.size = self.plan.size.min(4);
                count.into()
            }
            Aim::Varied => self.rng.i128(1..=if self.plan.size > 32 { 2 } else { 4 }),
        };
        count.clamp(low, high)
    }

    /// Returns the part of a range that the plan allows, around the value nearest to zero.
    pub fn reachable_range(&self, low: i128, high: i128, unit: i128) -> (i128, i128) {
        let reach =
            (1i128 << self.plan.bits).max(i128::from(self.plan.size) + 1).saturating_mul(unit);
        let origin = 0.clamp(low, high);
        (origin.saturating_sub(reach).max(low), origin.saturating_add(reach).min(high))
    }

    /// Whether a value that a condition rejects is replaced by a random one. If not, it is replaced
    /// by the nearest allowed value, which keeps its pattern.
    pub fn redraws_rejected(&self) -> bool {
        matches!(self.plan.aim, Aim::Varied | Aim::ManyTests | Aim::Largest(Pattern::Random))
    }

    pub fn uniform_value(&mut self, domain: &Domain, unit: i128) -> i128 {
        let (low, high) = domain.packed_ends();
        let (low, high) = self.reachable_range(low, high, unit);
        domain.unpack(self.rng.i128(low..=high))
    }

    /// Draws a number of the given class.
    pub fn number_of_class(&mut self, class: NumberClass, low: i128, high: i128) -> i128 {
        const PRIMES: [i128; 12] = [2, 2, 3, 3, 5, 7, 11, 13, 97, 997, 31_607, 999_983];
        let top = self.reachable_range(low, high, 1).1.max(high.min(1000)).max(2);
        let rng = &mut self.rng;
        let mut product = 1;
        let most = if rng.bool() { top } else { top >> rng.u32(..top.ilog2()) };
        let factors = match class {
            NumberClass::NearTheTop => return (high - rng.i128(0..4)).max(low),
            NumberClass::AnyScale | NumberClass::Tiny => {
                let bits = if class == NumberClass::Tiny {
                    rng.u32(1..=2)
                } else {
                    rng.u32(3..=top.ilog2().max(3))
                };
                let origin = 0.clamp(low, high);
                let step = rng.i128(0..1 << bits);
                return (origin + if low < origin && rng.bool() { -step } else { step })
                    .clamp(low, high);
            }
            NumberClass::Round => [[2, 10][rng.usize(..2)]; 3],
            NumberClass::Smooth => [0; 3].map(|_| PRIMES[rng.usize(..PRIMES.len())]),
        };
        for factor in (0..120).map(|_| factors[rng.usize(..3).min(rng.usize(..3))]) {
            product = Some(factor.saturating_mul(product))
                .filter(|&next| next <= most)
                .unwrap_or(product);
        }
        (product + if class == NumberClass::Round { rng.i128(-1..=1) } else { 0 }).clamp(low, high)
    }

    /// Draws a single number. `unit` is the stored form of 1, which is 1000 for three decimals.
    /// `is_repeated` says that the number is in a block that one test has many of.
    pub fn value(&mut self, low: i128, high: i128, unit: i128, is_repeated: bool) -> i128 {
        let (low, high) = self.reachable_range(low, high, unit);
        let value = match (self.plan.aim, self.bias, self.rng.u8(..20)) {
            (Aim::Largest(Pattern::Highest), ..) => high,
            (Aim::Largest(_) | Aim::ManyTests, ..) if !is_repeated => high,
            // Alternating ends make queries that span everything: a low left and a high right
            // bound.
            (Aim::Largest(Pattern::Descending), ..) => {
                self.recent[0] ^= 1;
                return if self.recent[0] & 1 == 1 { low } else { high };
            }
            (Aim::Largest(_) | Aim::ManyTests, ..) => self.rng.i128(low..=high),
            (_, Some(Pattern::Highest), 2..) | (_, None, 0..3) => high,
            (_, Some(_), 2..) | (_, None, 3..6) => low,
            (_, _, 6..8) => [low, high, 0][self.rng.usize(..3)] + self.rng.i128(-1..=1),
            (_, _, 8..10) => self.recent[self.rng.usize(..4)],
            (_, _, 10) => {
                OVERFLOWS[self.rng.usize(..OVERFLOWS.len())] * [1, -1][self.rng.usize(..2)]
                    + self.rng.i128(-1..=1)
            }
            (_, _, 11) => self.rng.i128(low..=high) >> self.rng.u32(..=(high - low).max(1).ilog2()),
            _ => self.rng.i128(low..=high),
        };
        let value = if (low..=high).contains(&value) { value } else { self.rng.i128(low..=high) };
        self.recent[self.rng.usize(..4)] = value;
        value
    }

    /// The key at `position` among `count` that collide in `table`, or else a random value.
    pub fn colliding_key(
        &mut self,
        table: HashTable,
        [position, count]: [usize; 2],
        low: i128,
        high: i128,
    ) -> i128 {
        if self.keys.len() != count {
            self.keys = table.colliding_keys(count, high);
        }
        let key = self.keys.get(position).copied().filter(|key| (low..=high).contains(key));
        key.unwrap_or_else(|| self.rng.i128(low..=high))
    }

    /// Chooses the pattern of a list or a graph that no parameter sets.
    pub fn pattern(&mut self) -> Pattern {
        use Pattern::*;
        const MIX: [Pattern; 21] = [
            Sparse,
            Sparse,
            Sparse,
            Random,
            Random,
            Random,
            Random,
            Random,
            FewValues,
            FewValues,
            Extremes,
            Extremes,
            Ascending,
            Descending,
            Highest,
            Lowest,
            Equal,
            Negative,
            Runs,
            Alternating,
            Mirrored,
        ];
        match self.plan.aim {
            Aim::Largest(pattern) => pattern,
            Aim::ManyTests => Random,
            Aim::Varied => self.bias.unwrap_or(MIX[self.rng.usize(..MIX.len())]),
        }
    }

    /// Draws the values of a list. `ends` gives the range at each position, counted from 0.
    pub fn values(
        &mut self,
        pattern: Option<Pattern>,
        length: usize,
        unit: i128,
        mut ends: impl FnMut(usize) -> (i128, i128),
    ) -> Vec<i128> {
        let pattern = pattern.unwrap_or_else(|| self.pattern());
        let mut palette = Vec::new();
        let mut values = Vec::<i128>::with_capacity(length);
        let palette_size = if pattern == Pattern::FewValues { self.rng.usize(2..=3) } else { 2 };
        for position in 0..length {
            let (low, high) = ends(position);
            let (low, high) = self.reachable_range(low, high.max(low), unit);
            while palette.len() < palette_size {
                palette.push(self.value(low, high, unit, true));
            }
            values.push(match pattern {
                Pattern::Highest => high,
                Pattern::Lowest => low,
                Pattern::Sparse => {
                    if self.rng.u8(..3) > 0 {
                        low
                    } else {
                        self.rng.i128((low + 1).min(high)..=high)
                    }
                }
                Pattern::Chain | Pattern::ChainBack | Pattern::Cycle => {
                    link(pattern, position, length, high).max(low)
                }
                Pattern::Colliding(table) => {
                    self.colliding_key(table, [position, length], low, high)
                }
                Pattern::Equal => palette[0],
                Pattern::Alternating => palette[position % 2],
                Pattern::FewValues => palette[self.rng.usize(..palette_size)],
                Pattern::Extremes => self.value(low, high, unit, true),
                Pattern::Negative if low < 0 => self.rng.i128(low..=high.min(-1)),
                Pattern::Runs if position > 0 && self.rng.u8(..4) > 0 => {
                    values[position - 1] + self.rng.i128(0..=1)
                }
                Pattern::Mirrored if position >= length.div_ceil(2) => {
                    values[length - 1 - position]
                }
                _ => self.rng.i128(low..=high),
            });
        }
        match pattern {
            Pattern::Ascending => values.sort_unstable(),
            Pattern::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        values
    }

    /// Proposes at least `count` edges, starting with a spanning tree if the graph needs one.
    /// Some of them may be loops or repeats, which the caller filters out.
    pub fn edges(
        &mut self,
        pattern: Option<Pattern>,
        vertices: usize,
        count: usize,
        graph: &Graph,
    ) -> Vec<[usize; 2]> {
        let pattern = pattern.unwrap_or_else(|| self.pattern());
        let is_varied = self.plan.aim == Aim::Varied;
        let rng = &mut self.rng;
        let mut edges = Vec::new();
        // A forest is the first edges of a tree. Once they are shuffled, it has many components.
        let count = if graph.is_forest { vertices.saturating_sub(1) } else { count };
        if vertices < 2 {
            return edges;
        } else if graph.is_connected
            || graph.is_forest
            || ![Pattern::Random, Pattern::Dense].contains(&pattern)
        {
            edges.extend(
                (1..vertices).take(count).map(|child| [parent_of(child, pattern, rng), child]),
            );
        }
        let extra = count.saturating_sub(edges.len());
        if pattern == Pattern::Dense {
            let pairs =
                (1..vertices).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
            edges.extend(pairs.take(2 * extra));
            return edges;
        }
        edges.extend(
            (0..2 * extra)
                .map(|_| [rng.usize(..vertices), rng.usize(..vertices)])
                .map(|[a, b]| [a.min(b), a.max(b)]),
        );
        for edge in
            edges.iter_mut().skip(count - extra).filter(|_| graph.is_rooted && !graph.is_acyclic)
        {
            edge.rotate_left(usize::from(rng.bool()));
        }
        if pattern == Pattern::Random || (is_varied && rng.bool()) {
            let mut labels: Vec<usize> = (0..vertices).collect();
            // Reversing an edge to meet a condition would cut its subtree off from the root.
            let fixed = if graph.is_rooted && graph.ends.is_some() {
                vertices
            } else {
                graph.is_rooted.into()
            };
            rng.shuffle(&mut labels[fixed..]);
            let used = count.min(edges.len());
            rng.shuffle(&mut edges[..used]);
            for edge in &mut edges {
                edge.rotate_left(usize::from(!graph.is_acyclic && !graph.is_rooted && rng.bool()));
                *edge = edge.map(|vertex| labels[vertex]);
            }
        }
        edges
    }

    /// Draws a tree as the parent of each vertex. With `is_rooted`, the root is vertex 0.
    pub fn links(&mut self, pattern: Option<Pattern>, vertices: usize, is_rooted: bool) -> Links {
        let pattern = pattern.unwrap_or_else(|| self.pattern());
        let mut labels: Vec<usize> = (0..vertices).collect();
        if pattern == Pattern::Random || (self.plan.aim == Aim::Varied && self.rng.bool()) {
            self.rng.shuffle(&mut labels[usize::from(is_rooted).min(vertices)..]);
        }
        let mut links: Links = (0..vertices).collect();
        for child in 1..vertices {
            links[labels[child]] = labels[parent_of(child, pattern, &mut self.rng)];
        }
        links
    }

    /// Puts values in a new order. Some patterns leave them nearly as they are.
    pub fn reorder(&mut self, pattern: Option<Pattern>, values: &mut [i128]) {
        let pattern = pattern.unwrap_or_else(|| self.pattern());
        let count = values.len();
        match pattern {
            _ if count < 2 => {}
            Pattern::Lowest | Pattern::Equal => {}
            Pattern::Ascending => values.sort_unstable(),
            Pattern::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            Pattern::Highest | Pattern::Mirrored => values.reverse(),
            Pattern::Runs | Pattern::Alternating => values.rotate_left(self.rng.usize(..count)),
            Pattern::FewValues => values.swap(self.rng.usize(..count), self.rng.usize(..count)),
            _ => self.rng.shuffle(values),
        }
    }

    /// Draws the position at which the order of a rotated list starts.
    pub fn rotation(&mut self, length: usize) -> usize {
        match (self.plan.aim, self.rng.u8(..8)) {
            (Aim::Varied, 0) => 0,
            (Aim::Varied, 1) => length.min(1),
            (Aim::Varied, 2) => length.saturating_sub(1),
            _ => self.rng.usize(..length.max(1)),
        }
    }
}

/// Chooses the parent of a vertex among the vertices before it, for a tree of this pattern.
fn parent_of(child: usize, pattern: Pattern, rng: &mut Rng) -> usize {
    match pattern {
        Pattern::Ascending | Pattern::Highest | Pattern::Runs | Pattern::Dense | Pattern::Chain => {
            child - 1
        }
        Pattern::Descending | Pattern::Lowest | Pattern::Equal => 0,
        Pattern::Mirrored => (child - 1) / 2,
        Pattern::Caterpillar => (child - 1) / 2 * 2,
        Pattern::Alternating => child.saturating_sub(1 + rng.usize(..2)),
        _ => rng.usize(..child),
    }
}

/// The element at `position` of a list in which each element is the index of another. The indices
/// end at `high`.
fn link(pattern: Pattern, position: usize, length: usize, high: i128) -> i128 {
    let target = match pattern {
        Pattern::Cycle => (position + 1) % length,
        Pattern::ChainBack => position.saturating_sub(1),
        _ => (position + 1).min(length - 1),
    };
    high - (length - 1 - target) as i128
}
