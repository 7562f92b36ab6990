// 535: one codec encodes the text, and decodes it again.
class Adapter {
    String call(String text) {
        Codec codec = new Codec();
        return codec.decode(codec.encode(text));
    }
}
