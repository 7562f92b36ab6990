use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (n, m): (usize, usize) = input.read();
    let mut far = vec![vec![1_i64 << 60; n]; n];
    for _ in 0..m {
        let (u, v, w) = (input.index(), input.index(), input.read());
        (far[u][v], far[v][u]) = (w, w);
    }
    for k in 0..n {
        for i in 0..n {
            for j in 0..n {
                far[i][j] = far[i][j].min(far[i][k] + far[k][j]);
            }
        }
    }
    println!("{}", far[0][n - 1]);
}
