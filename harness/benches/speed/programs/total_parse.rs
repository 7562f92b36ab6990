fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let n: usize = words.next().unwrap().parse().unwrap();
    let numbers: Vec<i64> = words.take(n).map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers.iter().sum::<i64>());
}
