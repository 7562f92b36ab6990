// 271: one codec writes the strings, and another reads them back.
pub struct Adapter;

impl Adapter {
    pub fn call(strings: Vec<String>) -> Vec<String> {
        let text: String = super::Codec::new().encode(strings);
        super::Codec::new().decode(text)
    }
}
