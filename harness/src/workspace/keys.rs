//! Lets a table of TOML keys be declared once, and derives both its reading and its writing.

use super::fields::Fields;
use crate::base::units::{Size, exact_duration, parse_duration};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;
use toml_edit::{Array, Item, value};

/// A type that the value of a key can have.
pub trait Setting: PartialEq {
    /// Overrides this value with that of `key`, which must be present in `fields`.
    fn read(&mut self, fields: Fields, key: &str) -> Result<()>;
    /// Returns the TOML that turns `base` into this value when it is read.
    fn write(&self, base: &Self) -> Item;
}

/// A struct with a key for each field. [`table!`] or [`keys!`] implements it.
pub trait Table {
    const KEYS: &[&str];
    /// Keys that are often put here by mistake, and the advice for them.
    const MISPLACED: (&[&str], &str) = (&[], "");
    fn read_keys(&mut self, fields: Fields) -> Result<()>;
    /// Returns the keys whose values differ from those in `base`.
    fn write_keys(&self, base: &Self) -> toml_edit::Table;
}

/// Implements [`Table`] for an existing struct, with the listed fields as its keys.
macro_rules! keys {
    ($name:ident { $($key:ident),* } $(misplaced: $misplaced:expr)?) => {
        impl Table for $name {
            const KEYS: &[&str] = &[$(stringify!($key)),*];
            $(const MISPLACED: (&[&str], &str) = $misplaced;)?

            fn read_keys(&mut self, fields: Fields) -> Result<()> {
                $(if fields.has(stringify!($key)) {
                    Setting::read(&mut self.$key, fields, stringify!($key))?;
                })*
                Ok(())
            }

            fn write_keys(&self, base: &Self) -> toml_edit::Table {
                let mut table = toml_edit::Table::new();
                $(if self.$key != base.$key {
                    table[stringify!($key)] = Setting::write(&self.$key, &base.$key);
                })*
                table
            }
        }
    };
}

/// Declares a struct, its defaults and its keys. `=> shared` lets the workspace set a key too.
macro_rules! table {
    ($(#[$about:meta])* $name:ident {
        $($(#[$doc:meta])* $key:ident: $kind:ty = $default:expr $(=> $shared:ident)?,)*
    } $(misplaced: $misplaced:expr)?) => {
        $(#[$about])*
        #[derive(Clone, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $key: $kind,)*
        }

        impl Default for $name {
            fn default() -> $name {
                $name { $($key: $default,)* }
            }
        }

        impl $name {
            #[allow(dead_code)]
            const SHARED_KEYS: &[&str] = &[$($((stringify!($key), stringify!($shared)).0,)?)*];
        }

        keys!($name { $($key),* } $(misplaced: $misplaced)?);
    };
}

/// Makes a type a [`Setting`] that is read and written whole.
macro_rules! setting {
    ($kind:ty, $read:expr, $write:expr) => {
        impl Setting for $kind {
            fn read(&mut self, fields: Fields, key: &str) -> Result<()> {
                let read: fn(Fields, &str) -> Result<Option<$kind>> = $read;
                read(fields, key)?.into_iter().for_each(|value| *self = value);
                Ok(())
            }

            fn write(&self, _: &Self) -> Item {
                let write: fn(&$kind) -> Item = $write;
                write(self)
            }
        }
    };
}

pub(super) use {keys, setting, table};

setting!(bool, |fields, key| fields.flag(key), |flag| value(*flag));
setting!(u64, |fields, key| fields.count(key), |count| value(*count as i64));
setting!(f64, |fields, key| fields.amount(key), |amount| value(*amount));
setting!(String, |fields, key| fields.text(key), |text| value(text));
setting!(Vec<String>, |fields, key| fields.words(key), |words| value(Array::from_iter(words)));
setting!(Duration, |fields, key| fields.parsed(key, "2s", parse_duration), |time| value(
    exact_duration(*time)
));
setting!(Size, |fields, key| fields.parsed(key, "256MiB", str::parse), |size| value(size.exact()));

/// TOML cannot say "none", so `None` is written as the type's default.
impl<T: Setting + Default + Clone> Setting for Option<T> {
    fn read(&mut self, fields: Fields, key: &str) -> Result<()> {
        self.insert(T::default()).read(fields, key)
    }

    fn write(&self, _: &Self) -> Item {
        self.clone().unwrap_or_default().write(&T::default())
    }
}

/// Named tables, such as `[groups."secret/large"]`. Each name is a path; see [`innermost`].
impl<T: Table + Default + PartialEq> Setting for Vec<(String, T)> {
    fn read(&mut self, fields: Fields, key: &str) -> Result<()> {
        for (name, fields) in fields.tables(key)? {
            fields.allow_only(T::KEYS, T::MISPLACED)?;
            let mut entry = T::default();
            entry.read_keys(fields)?;
            self.push((name.trim_matches('/').to_string(), entry));
        }
        Ok(())
    }

    fn write(&self, _: &Self) -> Item {
        let entry = |(name, entry): &(String, T)| {
            (name.clone(), Item::Table(entry.write_keys(&T::default())))
        };
        let mut tables = toml_edit::Table::from_iter(self.iter().map(entry));
        tables.set_implicit(true);
        Item::Table(tables)
    }
}

/// Among named tables, finds the one with the longest name that is `path` or a folder above it.
pub fn innermost<'a, T>(entries: &'a [(String, T)], path: &str) -> Option<&'a T> {
    let above = entries.iter().filter(|(name, _)| Path::new(path).starts_with(name));
    above.max_by_key(|(name, _)| name.len()).map(|(_, entry)| entry)
}
