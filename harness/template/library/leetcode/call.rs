//! Calls a function or a method with arguments read from a case.

use super::text::{Decode, Encode, Reader};

/// A parameter's type: what is stored for it, and how that is handed over.
pub trait Parameter {
    type Stored: Decode + Encode + Default;
    type Passed<'a>;
    const IN_PLACE: bool = false;
    fn pass(stored: &mut Self::Stored) -> Self::Passed<'_>;
}

macro_rules! by_value {
    ($([$($generic:ident)?] $type:ty),*) => {$(
        impl<$($generic)?> Parameter for $type where $type: Decode + Encode {
            type Stored = Self;
            type Passed<'a> = Self;
            fn pass(stored: &mut Self) -> Self {
                std::mem::take(stored)
            }
        }
    )*};
}
by_value!([] i8, [] i16, [] i32, [] i64, [] i128, [] isize, [] f32, [] f64, [] bool, [] char);
by_value!([] u8, [] u16, [] u32, [] u64, [] u128, [] usize, [] String, [T] Vec<T>, [T] Option<T>);

macro_rules! by_reference {
    ($([$($generic:ident)?] $type:ty => $stored:ty),*) => {$(
        impl<$($generic: Decode + Encode + Default)?> Parameter for &$type {
            type Stored = $stored;
            type Passed<'a> = &'a $type;
            fn pass(stored: &mut $stored) -> &$type {
                stored
            }
        }
        impl<$($generic: Decode + Encode + Default)?> Parameter for &mut $type {
            type Stored = $stored;
            type Passed<'a> = &'a mut $type;
            const IN_PLACE: bool = true;
            fn pass(stored: &mut $stored) -> &mut $type {
                stored
            }
        }
    )*};
}
by_reference!([T] T => T, [T] [T] => Vec<T>, [] str => String);

/// A function of up to ten parameters. `Signature` only guides type inference.
pub trait Function<Signature> {
    type Returned;
    /// The returned value, and the arguments that were passed as `&mut`.
    fn invoke(&self, reader: &mut Reader) -> (Self::Returned, Vec<Box<dyn Encode>>);
}

/// A method of `Object`, on `&self` or `&mut self`.
pub trait Method<Object, Signature> {
    fn invoke(&self, object: &mut Object, reader: &mut Reader, out: &mut String);
}

// The first bound of each impl infers the parameter types; the second frees their lifetimes.
macro_rules! callable {
    ($($type:ident $name:ident)*) => {
        #[allow(unused_mut, unused_variables)]
        impl<Func, R, $($type: Parameter),*> Function<fn($($type),*) -> R> for Func
        where
            Func: Fn($($type),*) -> R + Fn($($type::Passed<'_>),*) -> R,
        {
            type Returned = R;
            fn invoke(&self, reader: &mut Reader) -> (R, Vec<Box<dyn Encode>>) {
                $(let mut $name: $type::Stored = reader.value();)*
                let call: &dyn Fn($($type::Passed<'_>),*) -> R = self;
                let returned = call($($type::pass(&mut $name)),*);
                let mut changed: Vec<Box<dyn Encode>> = Vec::new();
                $(if $type::IN_PLACE { changed.push(Box::new($name)) })*
                (returned, changed)
            }
        }
        callable!(@method [&] $($type $name)*);
        callable!(@method [&mut] $($type $name)*);
    };
    (@method [$($borrow:tt)*] $($type:ident $name:ident)*) => {
        #[allow(unused_variables)]
        impl<Func, O, R: Encode, $($type: Parameter),*> Method<O, fn(($($borrow)* u8, R), $($type),*)> for Func
        where
            Func: Fn($($borrow)* O, $($type),*) -> R + Fn($($borrow)* O, $($type::Passed<'_>),*) -> R,
        {
            fn invoke(&self, object: &mut O, reader: &mut Reader, out: &mut String) {
                $(let mut $name: $type::Stored = reader.value();)*
                let call: &dyn Fn($($borrow)* O, $($type::Passed<'_>),*) -> R = self;
                call(object, $($type::pass(&mut $name)),*).encode(out);
            }
        }
    };
}

macro_rules! every_arity {
    () => { callable!(); };
    ($type:ident $name:ident $($rest:ident)*) => {
        callable!($type $name $($rest)*);
        every_arity!($($rest)*);
    };
}
every_arity!(A a B b C c D d E e F f G g H h I i J j);

/// Calls `function` once. The result is what it returns; or, if it returns nothing, its `&mut`
/// argument; or, if it has both, the returned length and that much of the argument.
pub fn function<S, F: Function<S>>(function: F, reader: &mut Reader) -> String
where
    F::Returned: Encode,
{
    let (returned, changed) = function.invoke(reader);
    let mut out = String::new();
    returned.encode(&mut out);
    if let Some(argument) = changed.first() {
        if out == "null" {
            out.clear();
            argument.encode(&mut out);
        } else if let Ok(count) = out.parse() {
            out.push_str(", ");
            argument.encode_first(count, &mut out);
        }
    }
    // Dropping a long chain of nodes would recurse, and the process is about to end.
    std::mem::forget((returned, changed));
    out
}

/// A method and the name that cases call it by.
pub type Named<Object> = (String, Box<dyn Fn(&mut Object, &mut Reader, &mut String)>);

pub fn method<O, S>(name: &str, method: impl Method<O, S> + 'static) -> Named<O> {
    (folded(name), Box::new(move |object, reader, out| method.invoke(object, reader, out)))
}

/// Builds an object with the first call of the case, then makes the others.
pub fn design<O, S>(
    new: impl Function<S, Returned = O>,
    methods: &[Named<O>],
    reader: &mut Reader,
) -> String {
    let calls: Vec<String> = reader.value();
    reader.expect("[");
    reader.expect("[");
    let mut object = new.invoke(reader).0;
    let mut out = String::from("[null");
    for call in calls.iter().skip(1) {
        let name = folded(call);
        let Some((_, method)) = methods.iter().find(|method| method.0 == name) else {
            panic!("the case calls `{call}`, which the `leetcode!` line does not list")
        };
        reader.expect("]");
        reader.expect("[");
        out.push(',');
        method(&mut object, reader, &mut out);
    }
    std::mem::forget(object);
    out + "]"
}

/// Cases say `getMin` where Rust says `get_min`.
fn folded(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}
