// 297 and 449: one codec writes the tree, and another reads it back.
template <class Codec> struct Adapter {
    template <class Node> Node *call(Node *root) {
        std::string text = Codec().serialize(root);
        return Codec().deserialize(text);
    }
};
