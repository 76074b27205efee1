//! Numbers each different row of values, in the order that they first come. Sums over rows are then
//! taken in a fixed order, and no row takes an allocation, as it would in a map.

/// The operations that finding a row takes, beside two for each value.
pub(super) const ROW_COST: usize = 10;
/// More places than this outgrow the processor's caches, and rows then cost more.
const CACHED_PLACES: usize = 1 << 17;

#[derive(Debug, Clone)]
pub(super) struct Rows {
    pub width: usize,
    count: usize,
    values: Vec<i64>,
    /// Open addressing: the number of a row plus 1, or else 0.
    places: Vec<u32>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, count: 0, values: Vec::new(), places: vec![0; 8] }
    }

    /// Different values, each a row. They can be read, but not looked up.
    pub fn column(values: Vec<i64>) -> Self {
        Self { width: 1, count: values.len(), values, places: Vec::new() }
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[i64] {
        &self.values[number * self.width..][..self.width]
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.values.len() + self.places.len() / 2
    }

    /// The operations that [`Self::number`] takes.
    #[inline]
    pub fn cost(&self) -> usize {
        2 * self.width + if self.places.len() > CACHED_PLACES { 4 * ROW_COST } else { ROW_COST }
    }

    /// A new row gets the next number.
    #[inline]
    pub fn number(&mut self, row: &[i64]) -> usize {
        let place = self.place_of(row);
        match self.places[place] {
            0 => self.push(place, row),
            taken => taken as usize - 1,
        }
    }

    fn push(&mut self, place: usize, row: &[i64]) -> usize {
        self.values.extend_from_slice(row);
        self.count += 1;
        self.places[place] = self.count as u32;
        if 2 * self.count > self.places.len() {
            self.places = vec![0; 2 * self.places.len()];
            for number in 0..self.count {
                let place = self.place_of(self.get(number));
                self.places[place] = number as u32 + 1;
            }
        }
        self.count - 1
    }

    /// Where `row` is, or else where it would go.
    #[inline]
    fn place_of(&self, row: &[i64]) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, &value: &i64| (hash.rotate_left(26) ^ value as u64).wrapping_mul(GOLDEN_RATIO);
        let mut place = (row.iter().fold(0, mix) >> (64 - self.places.len().trailing_zeros())) as usize;
        let differs = |taken: u32| self.get(taken as usize - 1).iter().zip(row).any(|(a, b)| a != b);
        while self.places[place] != 0 && differs(self.places[place]) {
            place = (place + 1) & (self.places.len() - 1);
        }
        place
    }
}
