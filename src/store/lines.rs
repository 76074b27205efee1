//! Reads a stored file a line at a time, whoever it comes from and whatever Git or mail did to it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use sha2::{Digest, Sha256};

/// More than the record of a trial with the most totals and the longest expression.
const MAX_LINE: u64 = 32 << 20;

pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
    saw_crlf: bool,
}

impl<R: Read> Lines<R> {
    pub fn of(file: R) -> Self {
        Self { reader: BufReader::with_capacity(1 << 16, file), line: Vec::new(), saw_crlf: false }
    }

    /// The next line with its line end, which is LF even where the file has CRLF.
    pub fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        let length = self.reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.line)?;
        if length as u64 == MAX_LINE {
            return Err(io::Error::new(ErrorKind::InvalidData, "it has a line of more than 32 MiB"));
        }
        if self.line.ends_with(b"\r\n") {
            self.line.remove(length - 2);
            self.saw_crlf = true;
        }
        Ok((length > 0).then_some(&self.line))
    }

    pub fn saw_crlf(&self) -> bool {
        self.saw_crlf
    }

    /// The SHA-256 of the remaining lines.
    pub fn hash(&mut self) -> io::Result<String> {
        let mut hasher = Sha256::new();
        while let Some(line) = self.next_line()? {
            hasher.update(line);
        }
        Ok(hex::encode(hasher.finalize()))
    }
}
