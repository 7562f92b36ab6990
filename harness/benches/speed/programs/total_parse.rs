fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let n: usize = words.next().unwrap().parse().unwrap();
    let numbers = words.take(n).map(|word| word.parse::<i64>().unwrap());
    if std::env::args().len() > 1 {
        return println!("{}", numbers.sum::<i64>());
    }
    println!("{}", numbers.collect::<Vec<_>>().iter().sum::<i64>());
}
