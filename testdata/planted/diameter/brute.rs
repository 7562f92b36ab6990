use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let mut far: Vec<Vec<usize>> =
        (0..n).map(|i| (0..n).map(|j| if i == j { 0 } else { n }).collect()).collect();
    for _ in 1..n {
        let (u, v) = (input.index(), input.index());
        (far[u][v], far[v][u]) = (1, 1);
    }
    for k in 0..n {
        for i in 0..n {
            for j in 0..n {
                far[i][j] = far[i][j].min(far[i][k] + far[k][j]);
            }
        }
    }
    println!("{}", far.iter().flatten().max().unwrap());
}
