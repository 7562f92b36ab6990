//! What LeetCode supplies round a solution: `Solution`, the node types and `main`.
//!
//! The compiler works out how to read the arguments from the signature, so a change of
//! parameters or types needs no change here.

pub mod call;
pub mod nodes;
pub mod text;

use std::io::Read;

/// Makes a file of LeetCode's editor a program.
///
/// `leetcode!(Solution::two_sum)` calls a function; `leetcode!(LRUCache { get, put })` builds an
/// object and calls its methods.
#[macro_export]
macro_rules! leetcode {
    ($class:ident :: $function:ident) => {
        $crate::leetcode!(@main |reader| $crate::leetcode::call::function($class::$function, reader));
    };
    ($class:ident { $($method:ident),* $(,)? }) => {
        $crate::leetcode!(@main |reader| {
            let methods = [$($crate::leetcode::call::method(stringify!($method), $class::$method)),*];
            $crate::leetcode::call::design($class::new, &methods, reader)
        });
    };
    (@main $solve:expr) => {
        // Defined in the solution's own crate, as on LeetCode, so it may implement traits for them.
        #[allow(dead_code)]
        mod supplied_by_leetcode {
            use ::std::{cell::RefCell, rc::Rc};

            pub struct Solution;

            #[derive(PartialEq, Eq, Clone, Debug)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }

            #[derive(PartialEq, Eq, Debug)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }

            impl ListNode {
                pub fn new(val: i32) -> Self {
                    Self { val, next: None }
                }
            }

            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    Self { val, left: None, right: None }
                }
            }

            impl $crate::leetcode::nodes::List for ListNode {
                fn join(val: i32, next: Option<Box<Self>>) -> Self {
                    Self { val, next }
                }
                fn parts(&self) -> (i32, Option<&Self>) {
                    (self.val, self.next.as_deref())
                }
            }

            impl $crate::leetcode::nodes::Tree for TreeNode {
                fn leaf(val: i32) -> Self {
                    Self::new(val)
                }
                fn parts(&mut self) -> (i32, [&mut Option<Rc<RefCell<Self>>>; 2]) {
                    (self.val, [&mut self.left, &mut self.right])
                }
            }
        }
        #[allow(unused_imports)]
        use supplied_by_leetcode::*;

        fn main() {
            $crate::leetcode::drive($solve);
        }
    };
}

/// Reads a case from standard input and writes the result.
///
/// The harness names a file for the result, which keeps it apart from debug prints.
pub fn drive(solve: fn(&mut text::Reader) -> String) {
    let mut case = String::new();
    std::io::stdin().read_to_string(&mut case).expect("cannot read the input");
    let run = move || solve(&mut text::Reader::new(&case)) + "\n";
    if let Some(path) = std::env::args_os().nth(1) {
        return std::fs::write(path, run()).expect("cannot write the result");
    }
    // Outside the harness the main stack is too small to drop a long list.
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(run);
    match thread.expect("cannot start a thread").join() {
        Ok(result) => print!("{result}"),
        Err(panic) => std::panic::resume_unwind(panic),
    }
}
