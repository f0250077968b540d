//! The browser's JSON reader, which is written for a small download.
//!
//! serde_json compiles its parser, its error messages and a second reader for the array form into
//! each type that it reads. Here a type gets a few calls into one [`Scanner`], and a field or a
//! variant is told by its number, so `#[serde(alias)]` does not work. It reads what serde_json reads,
//! and says only where it stopped. This crate's tests read everything with both.

mod scanner;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::value::{BorrowedStrDeserializer, U64Deserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use serde_json::{Map, Value};

use self::scanner::{Number, Scanner};

/// The name by which a `RawValue` asks for its text, and the key under which it expects it.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

type Names = &'static [&'static str];
type Read<T> = Result<T, Unfit>;

/// On failure, the offset in bytes at which reading stopped.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, usize> {
    read_with(text, |scanner| T::deserialize(scanner))
}

/// The same for a [`Value`], whose own way of being read brings all of serde_json's parser with it.
pub(super) fn read_tree(text: &str) -> Result<Value, usize> {
    read_with(text, tree)
}

fn tree(scanner: &mut Scanner<'_>) -> Read<Value> {
    Ok(match scanner.peek() {
        b'"' => Value::String(scanner.string()?.into_owned()),
        b'[' => {
            let mut items = Vec::new();
            scanner.open(b'[')?;
            while scanner.has_next(b']')? {
                items.push(tree(scanner)?);
            }
            scanner.close(b']').map(|()| Value::Array(items))?
        }
        b'{' => {
            let mut fields = Map::new();
            scanner.open(b'{')?;
            while scanner.has_key()? {
                let key = scanner.string()?.into_owned();
                scanner.end_key()?;
                fields.insert(key, tree(scanner)?);
            }
            scanner.close(b'}').map(|()| Value::Object(fields))?
        }
        b'n' => scanner.word("null").map(|()| Value::Null)?,
        b't' | b'f' => Value::Bool(scanner.boolean()?),
        _ => match scanner.number()? {
            Number::Unsigned(number) => number.into(),
            Number::Negative(number) => number.into(),
            Number::Float(number) => number.into(),
        },
    })
}

fn read_with<T>(text: &str, read: impl FnOnce(&mut Scanner<'_>) -> Read<T>) -> Result<T, usize> {
    let mut scanner = Scanner::new(text);
    match read(&mut scanner) {
        Ok(value) if scanner.is_done() => Ok(value),
        _ => Err(scanner.offset()),
    }
}

/// It holds nothing, so the code that would word an error is left out.
#[derive(Debug, thiserror::Error)]
#[error("the JSON does not fit")]
struct Unfit;

/// Each of these would format a message and pass it to `custom`.
macro_rules! wordless {
    ($($name:ident($($argument:ty),*);)*) => {
        $(#[inline(always)]
        fn $name($(_: $argument),*) -> Self {
            Self
        })*
    };
}

impl de::Error for Unfit {
    #[inline(always)]
    fn custom<T: Display>(_: T) -> Self {
        Self
    }

    wordless! {
        invalid_type(de::Unexpected<'_>, &dyn de::Expected);
        invalid_value(de::Unexpected<'_>, &dyn de::Expected);
        invalid_length(usize, &dyn de::Expected);
        unknown_variant(&str, Names);
        unknown_field(&str, Names);
        missing_field(&'static str);
        duplicate_field(&'static str);
    }
}

/// `deserialize_u8 => unsigned, visit_u64`: the scanner reads it, and the visitor checks its range.
macro_rules! scalars {
    ($($($method:ident)+ => $scan:ident, $visit:ident;)*) => {
        $($(fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.$scan()?)
        })+)*
    };
}

macro_rules! same_as {
    ($other:ident: $($method:ident($($argument:ty),*))+) => {
        $(fn $method<V: Visitor<'de>>(self, $(_: $argument,)* visitor: V) -> Read<V::Value> {
            self.$other(visitor)
        })+
    };
}

impl<'de> Deserializer<'de> for &mut Scanner<'de> {
    type Error = Unfit;

    scalars! {
        deserialize_bool => boolean, visit_bool;
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => integer, visit_u64;
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => signed, visit_i64;
        deserialize_u128 => integer, visit_u128;
        deserialize_i128 => integer, visit_i128;
        deserialize_f32 deserialize_f64 => float, visit_f64;
    }

    same_as!(deserialize_str: deserialize_char() deserialize_string() deserialize_identifier());
    same_as!(deserialize_seq: deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize));
    same_as!(deserialize_unit: deserialize_unit_struct(&'static str));
    same_as!(deserialize_any: deserialize_bytes() deserialize_byte_buf());

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.peek() {
            b'"' => self.deserialize_str(visitor),
            b'[' => self.deserialize_seq(visitor),
            b'{' => self.deserialize_map(visitor),
            b'n' => self.deserialize_unit(visitor),
            b't' | b'f' => self.deserialize_bool(visitor),
            _ => match self.number()? {
                Number::Unsigned(number) => visitor.visit_u64(number),
                Number::Negative(number) => visitor.visit_i64(number),
                Number::Float(number) => visitor.visit_f64(number),
            },
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.string()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_str(&text),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.word("null") {
            Ok(()) => visitor.visit_none(),
            Err(Unfit) => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.word("null")?;
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.skip()?;
        visitor.visit_unit()
    }

    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        if name == RAW_VALUE {
            visitor.visit_map(Raw(self.skip()?))
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.open(b'[')?;
        let value = visitor.visit_seq(&mut *self)?;
        self.close(b']').map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.open(b'{')?;
        let value = visitor.visit_map(&mut *self)?;
        self.close(b'}').map(|()| value)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: Names,
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_map(&mut Fields::open(self, names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let mut variant = Variant::open(self, names)?;
        let value = visitor.visit_enum(&mut variant)?;
        variant.close().map(|()| value)
    }
}

impl<'de> SeqAccess<'de> for &mut Scanner<'de> {
    type Error = Unfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        if !self.has_next(b']')? {
            return Ok(None);
        }
        seed.deserialize(&mut **self).map(Some)
    }
}

impl<'de> MapAccess<'de> for &mut Scanner<'de> {
    type Error = Unfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        if !self.has_key()? {
            return Ok(None);
        }
        let key = seed.deserialize(&mut **self)?;
        self.end_key().map(|()| Some(key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        seed.deserialize(&mut **self)
    }
}

/// A struct. One that is written as an array passes for an object, with its fields in order.
struct Fields<'a, 'de> {
    scanner: &'a mut Scanner<'de>,
    names: Names,
    /// In an array, how many have been read.
    counted: Option<usize>,
}

impl<'a, 'de> Fields<'a, 'de> {
    #[inline(never)]
    fn open(scanner: &'a mut Scanner<'de>, names: Names) -> Read<Self> {
        let counted = (scanner.peek() == b'[').then_some(0);
        scanner.open(if counted.is_some() { b'[' } else { b'{' })?;
        Ok(Self {
            scanner,
            names,
            counted,
        })
    }

    /// The next field's number. After the last, it leaves the struct.
    #[inline(never)]
    fn next(&mut self) -> Read<Option<usize>> {
        let scanner = &mut *self.scanner;
        match &mut self.counted {
            None if scanner.has_key()? => {
                let number = scanner.one_of(self.names)?;
                scanner.end_key().map(|()| Some(number))
            }
            None => scanner.close(b'}').map(|()| None),
            Some(count) if *count < self.names.len() && scanner.has_next(b']')? => {
                *count += 1;
                Ok(Some(*count - 1))
            }
            Some(_) => scanner.close(b']').map(|()| None),
        }
    }
}

impl<'de> MapAccess<'de> for &mut Fields<'_, 'de> {
    type Error = Unfit;

    #[inline(always)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        match self.next()? {
            Some(number) => seed.deserialize(numbered(number)).map(Some),
            None => Ok(None),
        }
    }

    #[inline(always)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        seed.deserialize(&mut *self.scanner)
    }
}

fn numbered(number: usize) -> U64Deserializer<Unfit> {
    U64Deserializer::new(number as u64)
}

/// `"name"`, or `{"name": content}`.
struct Variant<'a, 'de> {
    scanner: &'a mut Scanner<'de>,
    number: usize,
    has_content: bool,
}

impl<'a, 'de> Variant<'a, 'de> {
    #[inline(never)]
    fn open(scanner: &'a mut Scanner<'de>, names: Names) -> Read<Self> {
        let has_content = scanner.peek() == b'{';
        if has_content {
            scanner.open(b'{')?;
        }
        let number = scanner.one_of(names)?;
        if has_content {
            scanner.end_key()?;
        }
        Ok(Self {
            scanner,
            number,
            has_content,
        })
    }

    fn content(&mut self) -> Read<&mut Scanner<'de>> {
        self.has_content.then_some(&mut *self.scanner).ok_or(Unfit)
    }

    fn close(&mut self) -> Read<()> {
        self.content().map_or(Ok(()), |scanner| scanner.close(b'}'))
    }
}

impl<'de> EnumAccess<'de> for &mut Variant<'_, 'de> {
    type Error = Unfit;
    type Variant = Self;

    #[inline(always)]
    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Read<(V::Value, Self)> {
        Ok((seed.deserialize(numbered(self.number))?, self))
    }
}

impl<'de> VariantAccess<'de> for &mut Variant<'_, 'de> {
    type Error = Unfit;

    fn unit_variant(self) -> Read<()> {
        self.content()
            .map_or(Ok(()), |scanner| scanner.word("null"))
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Read<T::Value> {
        seed.deserialize(self.content()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.content()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Read<V::Value> {
        self.content()?.deserialize_struct("", names, visitor)
    }
}

/// The text of one value, in the form in which a `RawValue` takes it.
struct Raw<'de>(&'de str);

impl<'de> MapAccess<'de> for Raw<'de> {
    type Error = Unfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        (seed.deserialize(BorrowedStrDeserializer::new(RAW_VALUE))).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        seed.deserialize(BorrowedStrDeserializer::new(self.0))
    }
}
