// The forum's rule: Bob wins exactly when N is a multiple of 3.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();
    for _ in 0..input.read::<usize>() {
        let n: u32 = input.read();
        println!("{}", if n % 3 == 0 { "BOB" } else { "ALICE" });
    }
}
