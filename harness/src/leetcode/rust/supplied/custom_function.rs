// 1237: `function_id` picks the function.
pub struct CustomFunction(i32);

impl CustomFunction {
    pub fn f(&self, x: i32, y: i32) -> i32 {
        match self.0 {
            1 => x + y,
            2 => x * y,
            3 => x * x + y,
            4 => x + y * y,
            5 => x * x + y * y,
            6 => (x + y) * (x + y),
            7 => x * x * x + y * y * y,
            8 => x * x * y,
            _ => x * y * y,
        }
    }
}

pub struct Adapter;

impl Adapter {
    pub fn call(function_id: i32, z: i32) -> Vec<Vec<i32>> {
        super::Solution::find_solution(&CustomFunction(function_id), z)
    }
}
