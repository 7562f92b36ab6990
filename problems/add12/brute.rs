use solutions::Input;

/// Minimax over every line of play.
fn bob_wins(x: u32, n: u32, bob_moves: bool) -> bool {
    if x >= n {
        return x == n;
    }
    let mut outcomes = [1, 2].into_iter().map(|step| bob_wins(x + step, n, !bob_moves));
    if bob_moves { outcomes.any(|won| won) } else { outcomes.all(|won| won) }
}

fn main() {
    let mut input = Input::stdin();
    for _ in 0..input.read::<usize>() {
        println!("{}", if bob_wins(0, input.read(), false) { "BOB" } else { "ALICE" });
    }
}
