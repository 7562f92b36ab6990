// 271: one codec writes the strings, and another reads them back.
class Adapter {
    Object call(String[] strings) {
        String text = new Codec().encode(new java.util.ArrayList<>(java.util.List.of(strings)));
        return new Codec().decode(text);
    }
}
