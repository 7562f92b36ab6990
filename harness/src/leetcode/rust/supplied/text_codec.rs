// 535: one codec encodes the text, and decodes it again.
pub struct Adapter;

impl Adapter {
    pub fn call(text: String) -> String {
        let mut codec = super::Codec::new();
        let encoded: String = codec.encode(text);
        codec.decode(encoded)
    }
}
