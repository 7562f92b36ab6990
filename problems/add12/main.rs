use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let tests: usize = input.read();
    for _ in 0..tests {
        let n: u32 = input.read();
        out.line(if n == 1 { "ALICE" } else { "BOB" });
    }
}
