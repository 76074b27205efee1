//! Reads, writes and describes the keys of a plan's tables. Each is declared once, in [`keys!`].

mod declared;
mod fault;
mod fields;
mod reader;
mod table;
mod typed;
mod writer;

pub(crate) use declared::{Declared, Holds, Section, one_or_many_schema};
pub(crate) use fault::{Fault, Faults, MAX_SHOWN, one_of};
pub(crate) use fields::{Fields, Label, List, Named, Seeds, Size, Text, Whole, keys};
pub(crate) use reader::{Key, KeyType, Read, Reader};
pub(crate) use table::{Entry, PlanTable, guess, one_or_many};
pub(crate) use typed::{
    BadNumber, MAX_SIZE, MAX_TEXT, is_digits, items, normalised, parse_integer, parse_size, parse_text,
    parse_whole, plain_number,
};
pub(crate) use writer::{number_or_text, quoted};
