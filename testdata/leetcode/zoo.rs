use std::cell::RefCell;
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

// A method for each kind of value. Most give back what they get.
struct Zoo;

impl Zoo {
    fn new() -> Self {
        Zoo
    }
    fn text(&self, s: String) -> String {
        s
    }
    fn grid(&self, grid: Vec<Vec<char>>) -> Vec<Vec<char>> {
        grid
    }
    fn half(&self, x: f64) -> f64 {
        x / 2.0
    }
    fn wide(&mut self, a: i64, b: u64, flag: bool) -> Vec<i128> {
        vec![a.into(), b.into(), flag.into()]
    }
    fn tree(&self, root: Tree) -> Tree {
        root
    }
    fn right_then_left(&self, root: Tree) -> i32 {
        let left = || Some(root?.borrow().right.clone()?.borrow().left.clone()?.borrow().val);
        left().unwrap_or(-1)
    }
    fn lists(&self, lists: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> {
        lists
    }
    fn helper(&self, _pair: (i32, i32)) {}
}

/**
 * Your Zoo object will be instantiated and called as such:
 */
