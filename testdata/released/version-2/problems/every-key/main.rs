fn main() {
    let gen = four::FOUR;
    println!("{}", gen);
}
