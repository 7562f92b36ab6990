fn main() {
    proconio::input! { n: usize, numbers: [i64; n] }
    println!("{}", numbers.iter().sum::<i64>());
}
