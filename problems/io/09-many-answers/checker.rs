use solutions::Checker;

fn main() {
    let mut checker = Checker::from_args();
    let n: i64 = checker.input.read();
    let (a, b): (i64, i64) = checker.output.read();
    checker.require(a > 0 && b > 0, "both numbers must be positive");
    checker.require(a != b, "the two numbers must differ");
    checker.require(a == n - b, format!("{a} + {b} is not {n}"));
    checker.accept();
}
