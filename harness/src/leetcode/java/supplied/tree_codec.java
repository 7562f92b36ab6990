// 297 and 449: one codec writes the tree, and another reads it back.
class Adapter {
    TreeNode call(TreeNode root) {
        String text = new Codec().serialize(root);
        return new Codec().deserialize(text);
    }
}
