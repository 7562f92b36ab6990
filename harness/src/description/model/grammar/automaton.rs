//! Compiles a pattern to a deterministic automaton, which also knows after how many more letters
//! each state can end.

use super::regex::Regex;
use crate::description::model::alphabet::Alphabet;
use std::collections::{BTreeSet, HashMap};

/// The limit on the steps of a pattern with its counts written out, and on the automaton's states.
const MAX_STATES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Automaton {
    /// The next state, by state and by letter.
    next: Vec<Vec<Option<usize>>>,
    /// For each number of letters, whether each state can end after exactly that many.
    endings: Vec<Vec<bool>>,
    /// The index in `endings` from which its entries repeat for ever.
    cycle: usize,
}

/// A state of the nondeterministic automaton. It moves to `next` after one of its `letters`, or
/// at once if it has none.
struct Step {
    letters: Vec<usize>,
    next: Vec<usize>,
}

/// The step at which the pattern has matched.
const END: usize = 0;

fn too_large() -> String {
    format!(
        "it has over {MAX_STATES} steps; write `*` for a long repeat, and a length after the \
         pattern"
    )
}

/// Adds the steps of `regex`, which lead to `after`, and returns the first.
fn add_steps(
    regex: &Regex,
    after: usize,
    alphabet: &Alphabet,
    steps: &mut Vec<Step>,
) -> Result<usize, String> {
    let push = |letters: Vec<usize>, next: Vec<usize>, steps: &mut Vec<Step>| {
        steps.push(Step { letters, next });
        if steps.len() > MAX_STATES { Err(too_large()) } else { Ok(steps.len() - 1) }
    };
    match regex {
        Regex::Letters(letters) => push(
            letters.iter().filter_map(|&letter| alphabet.index_of(letter)).collect(),
            vec![after],
            steps,
        ),
        Regex::Sequence(parts) => {
            parts.iter().try_rfold(after, |after, part| add_steps(part, after, alphabet, steps))
        }
        Regex::Either(options) => {
            let firsts = options.iter().map(|option| add_steps(option, after, alphabet, steps));
            push(Vec::new(), firsts.collect::<Result<_, _>>()?, steps)
        }
        Regex::Repeat(part, least, most) => {
            let mut first = push(Vec::new(), vec![after], steps)?;
            if most.is_none() {
                let again = add_steps(part, first, alphabet, steps)?;
                steps[first].next.push(again);
            }
            for _ in *least..most.unwrap_or(0) {
                first =
                    push(Vec::new(), vec![add_steps(part, first, alphabet, steps)?, after], steps)?;
            }
            (0..*least).try_fold(first, |after, _| add_steps(part, after, alphabet, steps))
        }
    }
}

/// Returns the steps `open`, and all steps that follow them without a letter.
fn closure(steps: &[Step], mut open: Vec<usize>) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    while let Some(step) = open.pop() {
        if reached.insert(step) && steps[step].letters.is_empty() {
            open.extend(&steps[step].next);
        }
    }
    reached
}

impl Automaton {
    pub fn parse(pattern: &str) -> Result<(Automaton, Alphabet), String> {
        let regex = Regex::parse(pattern)?;
        let alphabet = Alphabet::new(BTreeSet::from_iter(regex.letters()).into_iter().collect())?;
        let mut steps = vec![Step { letters: Vec::new(), next: Vec::new() }];
        let first = add_steps(&regex, END, &alphabet, &mut steps)?;
        // The subset construction: each state is a set of steps.
        let mut states = vec![closure(&steps, vec![first])];
        let mut numbers = HashMap::new();
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len()) {
            let mut targets = vec![Vec::new(); alphabet.len()];
            for step in state.iter().map(|&step| &steps[step]) {
                step.letters.iter().for_each(|&letter| targets[letter].push(step.next[0]));
            }
            let number = |target: Vec<usize>| {
                let new = |target: &Vec<usize>| {
                    states.push(closure(&steps, target.clone()));
                    states.len() - 1
                };
                (!target.is_empty()).then(|| *numbers.entry(target).or_insert_with_key(new))
            };
            next.push(targets.into_iter().map(number).collect::<Vec<_>>());
            if states.len() > MAX_STATES {
                return Err(too_large());
            }
        }
        let accepting = states.iter().map(|state| state.contains(&END)).collect();
        Ok((Automaton::new(next, accepting)?, alphabet))
    }

    /// Computes `endings` for longer and longer strings, until they repeat.
    fn new(next: Vec<Vec<Option<usize>>>, accepting: Vec<bool>) -> Result<Automaton, String> {
        let successors: Vec<BTreeSet<usize>> =
            next.iter().map(|row| row.iter().flatten().copied().collect()).collect();
        let mut endings = Vec::new();
        let mut ending = accepting;
        while endings.len() <= 2 * MAX_STATES {
            if let Some(cycle) = endings.iter().position(|known| *known == ending) {
                return Ok(Automaton { next, endings, cycle });
            }
            let longer = successors
                .iter()
                .map(|targets| targets.iter().any(|&state| ending[state]))
                .collect();
            endings.push(std::mem::replace(&mut ending, longer));
        }
        Err(too_large())
    }

    pub fn next(&self, state: usize, letter: usize) -> Option<usize> {
        self.next[state][letter]
    }

    pub fn can_end(&self, state: usize, remaining: usize) -> bool {
        let index = remaining
            .checked_sub(self.cycle)
            .map(|past| self.cycle + past % (self.endings.len() - self.cycle));
        self.endings[index.unwrap_or(remaining)][state]
    }

    /// The lengths of the shortest and the longest string, or `None` if there is no longest.
    pub fn lengths(&self) -> Option<(usize, usize)> {
        let mut possible = (0..self.endings.len()).filter(|&length| self.endings[length][0]);
        let shortest = possible.next()?;
        Some((shortest, possible.next_back().unwrap_or(shortest)))
            .filter(|(_, longest)| *longest < self.cycle)
    }
}
