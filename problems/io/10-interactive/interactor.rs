use solutions::Interactor;
use std::cmp::Ordering;

fn main() {
    let mut judge = Interactor::from_args();
    let (n, secret): (i64, i64) = judge.input.read();
    judge.send(n);
    for _ in 0..20 {
        match secret.cmp(&judge.solution.read()) {
            Ordering::Greater => judge.send("higher"),
            Ordering::Less => judge.send("lower"),
            Ordering::Equal => {
                judge.send("correct");
                judge.accept();
            }
        }
    }
    judge.reject("20 guesses were not enough");
}
