// 271: one codec writes the strings, and another reads them back.
template <class Codec> struct Adapter {
    std::vector<std::string> call(std::vector<std::string> strings) {
        std::string text = Codec().encode(strings);
        return Codec().decode(text);
    }
};
