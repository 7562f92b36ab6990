// Always takes the largest coin that fits.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (n, target): (usize, usize) = input.read();
    let coins: Vec<usize> = input.vec(n);
    let mut fewest = vec![None; target + 1];
    fewest[0] = Some(0);
    for sum in 1..=target {
        let options = coins.iter().filter(|&&coin| coin <= sum).rev().take(1);
        fewest[sum] =
            options.filter_map(|coin| fewest[sum - coin]).min().map(|count: i32| count + 1);
    }
    println!("{}", fewest[target].unwrap_or(-1));
}
