use solutions::{Input, Output};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn distances(next: &[Vec<(usize, u64)>], start: usize) -> Vec<u64> {
    let mut best = vec![u64::MAX; next.len()];
    let mut queue = BinaryHeap::new();
    best[start] = 0;
    queue.push(Reverse((0, start)));
    while let Some(Reverse((distance, vertex))) = queue.pop() {
        if distance > best[vertex] {
            continue;
        }
        for &(other, length) in &next[vertex] {
            if distance + length < best[other] {
                best[other] = distance + length;
                queue.push(Reverse((best[other], other)));
            }
        }
    }
    best
}

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let (n, m): (usize, usize) = input.read();
    let mut next = vec![Vec::new(); n];
    for _ in 0..m {
        let (u, v, length) = (input.index(), input.index(), input.read::<u64>());
        next[u].push((v, length));
        next[v].push((u, length));
    }
    let best = distances(&next, 0);
    if best[n - 1] == u64::MAX {
        out.line(-1);
    } else {
        out.line(best[n - 1] % 1_000_000_007);
    }
}
