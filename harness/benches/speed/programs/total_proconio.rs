use proconio::input;

fn main() {
    input! { n: usize }
    if std::env::args().len() > 1 {
        let mut total = 0;
        for _ in 0..n {
            input! { number: i64 }
            total += number;
        }
        return println!("{total}");
    }
    input! { numbers: [i64; n] }
    println!("{}", numbers.iter().sum::<i64>());
}
