//! From the bytes that any system or spreadsheet saves, to UTF-8 lines.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::SheetError;

/// How much of a file is looked at to find its header.
const HEAD: u64 = 64 * 1024;

/// The start of the text, and all of it. Line breaks become `\n`, and bytes that aren't text become U+FFFD.
pub(crate) fn decode<'a>(input: impl Read + 'a) -> Result<(String, Box<dyn BufRead + 'a>), SheetError> {
    let decoded =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
    let mut text = BufReader::new(LineFeeds { input: decoded, after_return: false });
    let mut head = Vec::new();
    text.by_ref().take(HEAD).read_to_end(&mut head)?;
    if head.contains(&0) {
        return Err(SheetError::File(
            "these bytes aren't text in UTF-8: save the file as CSV, in UTF-8".into(),
        ));
    }
    Ok((String::from_utf8_lossy(&head).into_owned(), Box::new(Cursor::new(head).chain(text))))
}

/// Turns the line breaks of every system into `\n`.
struct LineFeeds<R> {
    input: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.input.read(buffer)?, 0);
            for place in 0..length {
                let byte = buffer[place];
                if !(mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
