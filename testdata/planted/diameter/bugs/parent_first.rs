// Assumes that the lower vertex is named first.
use solutions::Input;

fn farthest(next: &[Vec<usize>], vertex: usize, parent: usize) -> (usize, usize) {
    let below = next[vertex]
        .iter()
        .filter(|&&child| child != parent)
        .map(|&child| farthest(next, child, vertex));
    below.map(|(steps, end)| (steps + 1, end)).max().unwrap_or((0, vertex))
}

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let mut next = vec![Vec::new(); n];
    for _ in 1..n {
        let (u, v) = (input.index(), input.index());
        next[u].push(v);
        if u < v {
            next[v].push(u);
        }
    }
    let (_, end) = farthest(&next, 0, n);
    println!("{}", farthest(&next, end, n).0);
}
