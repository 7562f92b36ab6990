// 535: one codec encodes the text, and decodes it again.
template <class Codec> struct Adapter {
    Codec codec;

    std::string call(std::string text) {
        std::string encoded = codec.encode(text);
        return codec.decode(encoded);
    }
};
