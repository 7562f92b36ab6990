use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let tests: usize = input.read();
    for _ in 0..tests {
        let n: usize = input.read();
        let takings: Vec<i64> = input.vec(n);
        out.line(takings.iter().sum::<i64>());
    }
}
