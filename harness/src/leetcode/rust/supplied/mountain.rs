// 1095: the array can be read only through `get`, and only 100 times.
pub struct MountainArray {
    values: Vec<i32>,
    calls: std::cell::Cell<u32>,
}

impl MountainArray {
    #[track_caller]
    pub fn get(&self, index: i32) -> i32 {
        self.calls.set(self.calls.get() + 1);
        assert!(self.calls.get() <= 100, "more than 100 calls of MountainArray.get");
        self.values[index as usize]
    }

    pub fn length(&self) -> i32 {
        self.values.len() as i32
    }
}

pub struct Adapter;

impl Adapter {
    pub fn call(values: Vec<i32>, target: i32) -> i32 {
        let mountain = MountainArray { values, calls: Default::default() };
        super::Solution::find_in_mountain_array(target, &mountain)
    }
}
