// Roads go both ways.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (n, m): (usize, usize) = input.read();
    let mut next = vec![Vec::new(); n];
    for _ in 0..m {
        let (u, v, w) = (input.index(), input.index(), input.read::<i64>());
        next[u].push((v, w));
    }
    let mut far = vec![i64::MAX; n];
    far[0] = 0;
    let mut queue = std::collections::BTreeSet::from([(0, 0)]);
    while let Some((here, u)) = queue.pop_first() {
        for &(v, w) in &next[u] {
            if here + w < far[v] {
                far[v] = here + w;
                queue.insert((far[v], v));
            }
        }
    }
    println!("{}", far[n - 1]);
}
