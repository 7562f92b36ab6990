// Ten bytes for each of so many lines.
use solutions::{Input, Output};

fn main() {
    let mut out = Output::stdout();
    for number in 0..Input::stdin().read::<u32>() {
        out.line(100_000_000 + number);
    }
}
