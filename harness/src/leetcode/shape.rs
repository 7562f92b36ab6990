//! The structures that LeetCode builds out of nodes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    List,
    Tree,
    /// A binary tree whose nodes also point to their right neighbour.
    TreeWithNext,
    /// A tree whose nodes have any number of children.
    WideTree,
    QuadTree,
    Graph,
    /// A list whose nodes also point to any other.
    RandomList,
    /// A doubly linked list whose nodes may have a list below them.
    MultilevelList,
}

/// What one field of a node holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Integer,
    Bool,
    Node,
    Nodes,
}

impl Shape {
    /// The class of its nodes. It has the same name in every language.
    pub fn class(self) -> &'static str {
        match self {
            Shape::List => "ListNode",
            Shape::Tree => "TreeNode",
            _ => "Node",
        }
    }

    /// The fields of a node, in the order in which its constructors take them.
    pub fn fields(self) -> &'static [(&'static str, Holds)] {
        use Holds::*;
        match self {
            Shape::List => &[("val", Integer), ("next", Node)],
            Shape::Tree => &[("val", Integer), ("left", Node), ("right", Node)],
            Shape::TreeWithNext => {
                &[("val", Integer), ("left", Node), ("right", Node), ("next", Node)]
            }
            Shape::WideTree => &[("val", Integer), ("children", Nodes)],
            Shape::QuadTree => &[
                ("val", Bool),
                ("isLeaf", Bool),
                ("topLeft", Node),
                ("topRight", Node),
                ("bottomLeft", Node),
                ("bottomRight", Node),
            ],
            Shape::Graph => &[("val", Integer), ("neighbors", Nodes)],
            Shape::RandomList => &[("val", Integer), ("next", Node), ("random", Node)],
            Shape::MultilevelList => {
                &[("val", Integer), ("prev", Node), ("next", Node), ("child", Node)]
            }
        }
    }

    pub fn field_names(self) -> impl Iterator<Item = &'static str> {
        self.fields().iter().map(|(name, _)| *name)
    }

    /// The shape of a class whose name alone tells it.
    pub fn of_class(name: &str) -> Option<Shape> {
        [Shape::List, Shape::Tree].into_iter().find(|shape| shape.class() == name)
    }
}
