//! LeetCode's text form of values, read and written by type.

/// A position in the text of a case.
pub struct Reader<'a> {
    rest: &'a str,
    /// The root of the last tree, whose nodes later arguments may name by value.
    pub(super) tree: Option<std::rc::Weak<dyn std::any::Any>>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), tree: None }
    }

    /// The next value, after any comma and `name =`.
    pub fn value<T: Decode>(&mut self) -> T {
        self.take(",");
        let name = self.rest.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == ' '));
        if let Some(rest) = self.rest[name.unwrap_or(0)..].strip_prefix('=') {
            self.rest = rest;
        }
        T::decode(self)
    }

    /// The next character that is not white space.
    pub fn peek(&self) -> Option<char> {
        self.rest.trim_start().chars().next()
    }

    /// Steps over `text` if it comes next.
    pub fn take(&mut self, text: &str) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(text);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Steps over `text`, and a comma before it.
    pub fn expect(&mut self, text: &str) {
        self.take(",");
        if !self.take(text) {
            self.fail(text);
        }
    }

    fn fail(&self, wanted: &str) -> ! {
        let found: String = self.rest.chars().take(20).collect();
        panic!("the case does not fit the signature: expected {wanted}, found {found:?}")
    }

    fn word<T: std::str::FromStr>(&mut self) -> T {
        self.rest = self.rest.trim_start();
        let end = self.rest.find(|c: char| c == ',' || c == ']' || c.is_whitespace());
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let value = word.parse().unwrap_or_else(|_| self.fail(std::any::type_name::<T>()));
        self.rest = rest;
        value
    }
}

/// A type that can be read from a case.
pub trait Decode: Sized + 'static {
    fn decode(reader: &mut Reader) -> Self;
}

/// A type that can be written as a result.
pub trait Encode {
    fn encode(&self, out: &mut String);

    /// Writes only the first `count` elements, if this is a list.
    fn encode_first(&self, _count: usize, out: &mut String) {
        self.encode(out);
    }
}

macro_rules! scalars {
    ($($type:ty)*) => {$(
        impl Decode for $type {
            fn decode(reader: &mut Reader) -> Self {
                reader.word()
            }
        }
        impl Encode for $type {
            fn encode(&self, out: &mut String) {
                out.push_str(&format!("{self:?}"));
            }
        }
    )*};
}
scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Decode for String {
    fn decode(reader: &mut Reader) -> Self {
        reader.expect("\"");
        let mut units: Vec<u16> = Vec::new();
        let mut chars = reader.rest.chars();
        loop {
            let character = match chars.next() {
                None => reader.fail("a closing quote"),
                Some('"') => break,
                Some('\\') => match chars.next().unwrap_or('\\') {
                    'n' => '\n',
                    't' => '\t',
                    'r' => '\r',
                    'b' => '\u{8}',
                    'f' => '\u{c}',
                    'u' => {
                        let digits: String = chars.by_ref().take(4).collect();
                        units.push(u16::from_str_radix(&digits, 16).unwrap_or(0xfffd));
                        continue;
                    }
                    other => other,
                },
                Some(other) => other,
            };
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
        reader.rest = chars.as_str();
        String::from_utf16_lossy(&units)
    }
}

impl Encode for String {
    fn encode(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                '\0'..='\u{1f}' => out.push_str(&format!("\\u{:04x}", character as u32)),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

impl Decode for char {
    fn decode(reader: &mut Reader) -> Self {
        String::decode(reader).parse().unwrap_or_else(|_| reader.fail("one character"))
    }
}

impl Encode for char {
    fn encode(&self, out: &mut String) {
        self.to_string().encode(out);
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(reader: &mut Reader) -> Self {
        reader.expect("[");
        let mut items = Vec::new();
        while !reader.take("]") {
            items.push(T::decode(reader));
            reader.take(",");
        }
        items
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut String) {
        self.encode_first(self.len(), out);
    }

    fn encode_first(&self, count: usize, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().take(count).enumerate() {
            if index > 0 {
                out.push(',');
            }
            item.encode(out);
        }
        out.push(']');
    }
}

impl Decode for Option<i32> {
    fn decode(reader: &mut Reader) -> Self {
        if reader.take("null") { None } else { Some(reader.word()) }
    }
}

impl Encode for Option<i32> {
    fn encode(&self, out: &mut String) {
        match self {
            Some(value) => value.encode(out),
            None => ().encode(out),
        }
    }
}

impl Encode for () {
    fn encode(&self, out: &mut String) {
        out.push_str("null");
    }
}
