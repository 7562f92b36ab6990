fn main() {
    let (mut random, size) = solutions::Random::from_args();
    let n = random.int(1..=size as i64);
    let mut out = solutions::Output::stdout();
    out.line(n);
    out.joined((0..n).map(|_| random.int(-1_000_000_000..=1_000_000_000)));
}
