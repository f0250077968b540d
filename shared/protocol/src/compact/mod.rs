//! A short form of a table's `state` and `update`, between the server and its own page.
//!
//! A binary frame stands for the very text that protocol 1 would send. It is a row of pieces, some of
//! which name a *phrase*: a text that an earlier frame gave the socket to keep. The phrases are the
//! words of the game's events, how an update begins, and the last `table` and `rule` that were sent.
//! So nothing but what is public is ever compared with anything, and a frame's length tells no
//! more of a hand than its JSON would.
//!
//! | First byte | Then | Gives |
//! |---|---|---|
//! | Below 0x80 | | Itself |
//! | 0x80 + *n* | | Phrase *n*. One that ends in `:` gets a `,` before it, except after a `{` |
//! | `RAW` | A length, and bytes | Those bytes |
//! | `NUMBER` | A number | Its decimal digits |
//! | `COPY` | A phrase, a start and a length | That part of it |
//! | `KEEP` | A phrase and a length | Nothing. The last so many bytes are that phrase from now on |
//! | `CLEAR` | | Nothing, and takes back all that came before it |
//!
//! Each number is in LEB128.

mod packing;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use packing::Known;
pub use vocabulary::Vocabulary;

/// The `compact` of a `hello`. It rises with any change to the pieces.
pub const VERSION: u32 = 1;

const PHRASE: u8 = 0x80;
const RAW: u8 = 0xfb;
const NUMBER: u8 = 0xfc;
const COPY: u8 = 0xfd;
const KEEP: u8 = 0xfe;
const CLEAR: u8 = 0xff;
const PHRASES: usize = (RAW - PHRASE) as usize;

/// The reading end of one socket.
#[derive(Default)]
pub struct Unpacker {
    phrases: Vec<Vec<u8>>,
}

impl Unpacker {
    /// A frame's text, or `None` if it is not a frame that could come next.
    pub fn unpack(&mut self, mut frame: &[u8]) -> Option<String> {
        self.phrases.resize(PHRASES, Vec::new());
        let (mut text, rest) = (Vec::new(), &mut frame);
        while let Some(&first) = rest.split_off_first() {
            match first {
                ..PHRASE => text.push(first),
                RAW => {
                    let length = size(rest)?;
                    text.extend_from_slice(rest.split_off(..length)?);
                }
                NUMBER => text.extend_from_slice(number(rest)?.to_string().as_bytes()),
                COPY => {
                    let phrase = self.phrases.get(size(rest)?)?;
                    text.extend_from_slice(phrase.get(size(rest)?..)?.get(..size(rest)?)?);
                }
                KEEP => {
                    let phrase = self.phrases.get_mut(size(rest)?)?;
                    *phrase = text.get(text.len().checked_sub(size(rest)?)?..)?.to_vec();
                }
                CLEAR => text.clear(),
                _ => {
                    let phrase = self.phrases.get(usize::from(first - PHRASE))?;
                    if *phrase.last()? == b':' && text.last().is_some_and(|last| *last != b'{') {
                        text.push(b',');
                    }
                    text.extend_from_slice(phrase);
                }
            }
        }
        String::from_utf8(text).ok()
    }
}

fn number(rest: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = rest.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(number);
        }
    }
    None
}

fn size(rest: &mut &[u8]) -> Option<usize> {
    number(rest)?.try_into().ok()
}
