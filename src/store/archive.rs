//! Reads a stranger's zip, within limits.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{Cursor, Read, SeekFrom};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use zip::read::ZipArchiveMetadata;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive, ZipReadOptions};

use super::download::{Item, OpenError, Seekable, names_in};
use crate::phrases::{grouped, shortened};

/// Of zips in zips.
const MAX_DEPTH: usize = 4;
/// These two are for a zip together with all the zips in it.
const MAX_ENTRIES: usize = 100_000;
const MAX_GIB: u64 = 4;
/// For what is unpacked into memory: a zip or an output folder that is in a zip.
const MAX_HELD_MIB: u64 = 256;

/// A zip's table of contents. The zip itself is opened only while it is read, as a class may have hundreds.
pub(super) struct Archive {
    file: Item,
    listing: Arc<ZipArchiveMetadata>,
    /// How many zips it lies in.
    depth: usize,
    /// The entries and bytes that are left of the outermost zip's limits.
    allowance: Rc<Cell<(usize, u64)>>,
    /// Its own bytes, where it lies in another zip and [`RecentZips`] still has them.
    unpacked: RefCell<Weak<[u8]>>,
}

/// The zip that was last unpacked at each depth, so that its hand-ins don't each unpack it again.
pub(super) type RecentZips = [Cell<Option<Rc<[u8]>>>; MAX_DEPTH];

impl Archive {
    /// Also gives the names in the path of each entry.
    pub fn open(file: Item) -> Result<(Self, Vec<Vec<String>>), OpenError> {
        let (depth, allowance) = match file.in_zip() {
            Some((outer, _)) => (outer.depth + 1, outer.allowance.clone()),
            None => (0, Rc::new(Cell::new((MAX_ENTRIES, MAX_GIB << 30)))),
        };
        if depth == MAX_DEPTH {
            return Err(OpenError::past_limit(format!("it lies in {MAX_DEPTH} other zips")));
        }
        let mut reader = file.reader()?;
        let listing = ZipArchive::new(&mut reader)?.metadata();
        let entries = || (0..listing.len()).map(|place| listing.entry(place));

        let (entries_left, bytes_left) = allowance.get();
        let too_many =
            || OpenError::past_limit(format!("the zip has more than {} entries", grouped(MAX_ENTRIES)));
        let too_large = || OpenError::past_limit(format!("the zip unpacks to more than {MAX_GIB} GiB"));
        let bytes_left =
            entries().flatten().try_fold(bytes_left, |left, entry| left.checked_sub(entry.size()));
        allowance.set((
            entries_left.checked_sub(listing.len()).ok_or_else(too_many)?,
            bytes_left.ok_or_else(too_large)?,
        ));

        let paths = entries().map(|entry| names_in(&entry?.name()?)).collect::<Result<Vec<_>, _>>()?;
        refuse_clashing_names(&listing, &paths, &mut reader)?;
        let unpacked = RefCell::new(Weak::<[u8; 0]>::new() as Weak<[u8]>);
        Ok((Self { file, listing, depth, allowance, unpacked }, paths))
    }

    /// Whether these entries can be unpacked, and all held in memory.
    pub fn check_readable<'a>(entries: impl IntoIterator<Item = (&'a Self, usize)>) -> Result<(), OpenError> {
        use CompressionMethod as Method;
        let mut size = 0;
        for (archive, place) in entries {
            let entry = archive.listing.entry(place)?;
            size += entry.size();
            let obstacle = match entry.compression() {
                _ if entry.encrypted() => "has a password",
                Method::STORE | Method::DEFLATE | Method::DEFLATE64 => continue,
                _ => "is packed by another method than deflate",
            };
            return Err(OpenError::Refused(format!(
                "{} {obstacle}; unpack it first",
                shortened(&entry.name()?)
            )));
        }
        match size > MAX_HELD_MIB << 20 {
            true => Err(OpenError::past_limit(format!(
                "it is in a zip, and unpacks to more than {MAX_HELD_MIB} MiB"
            ))),
            false => Ok(()),
        }
    }

    pub fn unpack(&self, place: usize) -> Result<Rc<[u8]>, OpenError> {
        Self::check_readable([(self, place)])?;
        let (entry, mut zip, mut bytes) = (self.listing.entry(place)?, self.reader()?, Vec::new());
        let size = entry.size();
        entry.with_reader(&mut zip, ZipReadOptions::new())?.take(size + 1).read_to_end(&mut bytes)?;
        match bytes.len() as u64 == size {
            true => Ok(bytes.into()),
            false => Err(ZipError::InvalidArchive("a file hasn't the size that is listed".into()).into()),
        }
    }

    fn reader(&self) -> Result<Box<dyn Seekable>, OpenError> {
        let Some((outer, place)) = self.file.in_zip() else { return self.file.reader() };
        let bytes = self.unpacked.borrow().upgrade().map_or_else(|| outer.unpack(place), Ok)?;
        self.unpacked.replace(Rc::downgrade(&bytes));
        self.file.recent_zips[self.depth].set(Some(bytes.clone()));
        Ok(Box::new(Cursor::new(bytes)))
    }
}

/// The file that is checked must be the one that the teacher sees, on any system and with any unpacker.
fn refuse_clashing_names(
    listing: &ZipArchiveMetadata,
    paths: &[Vec<String>],
    zip: &mut impl Seekable,
) -> Result<(), OpenError> {
    /// Where the length of the name stands in an entry's header, and where the name does.
    const NAME_LENGTH: u64 = 28;
    const NAME: usize = 46;
    let folded = |names: &[String]| names.join("/").to_lowercase().nfc().collect::<String>();
    let clash = || Err(OpenError::Refused("the zip has two entries of the same name".to_owned()));
    let mut places = HashMap::new();
    for (place, names) in paths.iter().enumerate().filter(|(_, names)| names.last() != Some(&String::new())) {
        if listing.has_duplicate_names() || places.insert(folded(names), place).is_some() {
            return clash();
        }
    }
    // A Unicode Path field gives an entry a second name, and some unpackers use the first.
    for place in 0..paths.len() {
        let mut header = [0; NAME - NAME_LENGTH as usize];
        zip.seek(SeekFrom::Start(listing.entry(place)?.central_header_start() + NAME_LENGTH))?;
        zip.read_exact(&mut header)?;
        let mut name = vec![0; u16::from_le_bytes([header[0], header[1]]).into()];
        zip.read_exact(&mut name)?;
        let names = names_in(&String::from_utf8_lossy(&name))?;
        if places.get(&folded(&names)).is_some_and(|&other| other != place) {
            return clash();
        }
    }
    Ok(())
}

impl From<ZipError> for OpenError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::InvalidArchive(why) => {
                Self::Faulty(format!("the zip is damaged, or is no zip ({why})"))
            }
            _ => Self::Refused(format!("{error}; unpack it first")),
        }
    }
}
