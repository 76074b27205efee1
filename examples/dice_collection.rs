//! Rolls a collection of dice a few times: `cargo run --example dice_collection`.

use croupier::{DiceCollection, Die, Error, Source};

fn main() -> Result<(), Error> {
    let mut source = Source::new("2026")?;

    let mut dice = DiceCollection::new(&[4, 4, 4, 6], &mut source)?;
    println!("{dice}");
    dice.roll(&mut source);
    println!("{dice}");

    let mut die = Die::new(20, &mut source)?;
    let mut rolls = 1;
    while die.face() < die.sides() {
        die.roll(&mut source);
        rolls += 1;
    }
    println!("{die} after {rolls} rolls");
    Ok(())
}
