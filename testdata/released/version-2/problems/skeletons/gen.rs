// Called as `gen SEED SIZE`. Print one input, the same for the same two numbers.
use solutions::{Output, Random};

fn main() {
    let (mut random, size) = Random::from_args();
    let mut out = Output::stdout();
    let n = random.int(1..=size.max(1) as i64);
    out.line(n);
    out.joined((0..n).map(|_| random.int(1..=n)));
}
