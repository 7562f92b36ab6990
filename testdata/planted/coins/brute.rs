use solutions::Input;

fn fewest(coins: &[usize], target: usize) -> Option<usize> {
    let Some((coin, rest)) = coins.split_last() else { return (target == 0).then_some(0) };
    (0..=target / coin).filter_map(|count| Some(count + fewest(rest, target - count * coin)?)).min()
}

fn main() {
    let mut input = Input::stdin();

    let (n, target): (usize, usize) = input.read();
    let coins: Vec<usize> = input.vec(n);
    println!("{}", fewest(&coins, target).map_or(-1, |count| count as i32));
}
