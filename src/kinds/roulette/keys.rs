//! The keys of `[[roulette]]`.

use crate::keys::{Fault, Faults, Key, Label, List, Size, keys};
use crate::kinds::declaration::{Keys, Variant};
use crate::kinds::parameters::Taken;
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

keys! {
    pub(crate) struct RouletteKeys {
        /// By default, european. For example: `wheel = "american"`
        wheel: Key<Wheel>,
        /// The pocket whose doubles are waited for. By default, 13. For example: `target = 17`
        target: Key<Label> => with("minimum", 0).with("maximum", 36),
        /// The runs to measure. By default, even and odd. For example: `longest = ["red", "black"]`
        longest: Key<List<Bet, true>> => with("uniqueItems", true),
        /// How often to spin: one trial for each size. For example: `spins = [1e4, 1e6]`
        spins: Key<List<Size>> => needed(),
    }
}

impl Keys for RouletteKeys {
    const KIND: &str = "roulette";

    fn sizes(&self) -> &Key<List<Size>> {
        &self.spins
    }

    fn experiments(&mut self, _: &mut Taken, faults: &Faults) -> Option<Vec<Variant>> {
        // A misspelt wheel is no reason to refuse the target `00` as well.
        let usual = Roulette::new(if self.wheel.is_bad { Wheel::American } else { Wheel::European });
        let wheel = self.wheel.or(usual.wheel);
        let longest = self.longest.or(usual.longest.into_iter().collect());
        longest.refuse_repeats("longest", faults);
        let target = faults.note(self.target(wheel))?.unwrap_or(usual.target);
        self.target.value = (target != usual.target).then(|| Label(target.to_string()));
        Some(vec![Variant::alone(Roulette { wheel, target, longest: longest.iter().copied().collect() })])
    }
}

impl RouletteKeys {
    fn target(&self, wheel: Wheel) -> Result<Option<Pocket>, Fault> {
        let Some(Label(label)) = &self.target.value else { return Ok(None) };
        let reason = format!("the {} wheel has no such pocket", wheel.name());
        let fault = Fault::bad("target", self.target.span.clone(), reason).help(match wheel {
            Wheel::European => "its pockets are 0 to 36; `wheel = \"american\"` adds `\"00\"`",
            Wheel::American => "its pockets are 0 to 36 and `\"00\"`",
        });
        wheel.pocket(label.trim()).map(Some).ok_or(fault)
    }
}
