// A convex hull from one module, of points from another.
mod point {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Point(pub i64, pub i64);

    impl std::ops::Sub for Point {
        type Output = Point;
        fn sub(self, other: Point) -> Point {
            Point(self.0 - other.0, self.1 - other.1)
        }
    }

    impl Point {
        pub fn cross(self, other: Point) -> i64 {
            self.0 * other.1 - self.1 * other.0
        }
    }
}

mod hull {
    use crate::point::Point;

    pub fn lower(mut points: Vec<Point>) -> Vec<Point> {
        points.sort();
        let mut hull: Vec<Point> = Vec::new();
        for point in points {
            while matches!(hull[..], [.., a, b] if (b - a).cross(point - a) <= 0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull
    }
}

fn main() {
    let n: i64 = solutions::Input::stdin().read();
    let points = (0..n).map(|i| point::Point(i * i % 1_000_003, i * 7919 % 999_983));
    println!("{}", hull::lower(points.collect()).len());
}
