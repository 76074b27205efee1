//! The keys of `[[dice_pair]]` and `[[dice_collection]]`.

use toml::Spanned;

use super::sweep::{self, Variation};
use super::{Dice, Layout};
use crate::experiment::{Model, Setting};
use crate::keys::{Fault, Faults, Key, Label, List, Size, Whole, keys, parse_text};
use crate::kinds::declaration::{Keys, Variant};
use crate::kinds::inference::{DataKey, check_inference, read_data, read_marks};
use crate::kinds::parameters::{Parameters, ParametersKey, Taken, check_use};
use crate::language::{Context, Expression, MAX_DICE, MAX_EXPLODE_DEPTH, MAX_SIDES, Remark};
use crate::wheel::Wheel;

/// Longer lists of plain dice are shorter as notation.
const MAX_LISTED_SIDES: usize = 20;

type Sides = Whole<1, { MAX_SIDES as u64 }>;

keys! {
    pub(crate) struct PairKeys {
        /// The sides of both dice. For example: `sides = 6`
        sides: Key<Sides> => needed(),
        /// How often to roll: one trial for each size. For example: `steps = [50, 600]`
        steps: Key<List<Size>> => needed(),
    }
}

impl Keys for PairKeys {
    const KIND: &str = "dice_pair";

    fn sizes(&self) -> &Key<List<Size>> {
        &self.steps
    }

    fn experiments(&mut self, _: &mut Taken, _: &Faults) -> Option<Vec<Variant>> {
        let expression = Expression::sum_of(&[self.sides.value?.0 as u32; 2]);
        Some(vec![Variant::alone(Dice::new(expression, Layout::Pair))])
    }
}

keys! {
    pub(crate) struct CollectionKeys {
        /// The sides of each die. For example: `sides = [4, 4, 4, 6]`
        sides: Key<List<Sides, true>> => needed().with("maxItems", MAX_DICE),
        /// Dice notation, or a list of it to compare. For example: `dice = "4d6kh3"`
        dice: Key<List<String>> => instead_of("sides").with("uniqueItems", true),
        /// Named numbers or texts. Lists and ranges make a run for each combination. For example: `parameters = { bonus = "1..5" }`
        parameters: ParametersKey,
        /// Named pools of numbers or labels. For example: `data = { heights = [172.5, 168, 181] }`
        data: DataKey,
        /// Those of the results that are wanted. For example: `percentiles = [2.5, 97.5]`
        percentiles: Key<List<Label>>,
        /// A value whose two tails are wanted, as in a test by simulation. For example: `observed = 0.475`
        observed: Key<Label>,
        /// The wheel of `spin`. By default, european. For example: `wheel = "american"`
        wheel: Key<Wheel>,
        /// The most extra rolls of a die. By default, no limit. For example: `explode_depth = 5`
        explode_depth: Key<Whole<0, { MAX_EXPLODE_DEPTH as u64 }>>,
        /// Whether the histogram is drawn with stars. For example: `stars = true`
        stars: Key<bool>,
        /// How often to roll: one trial for each size. For example: `rolls = [1, 100_000]`
        rolls: Key<List<Size>> => needed(),
    }
}

impl Keys for CollectionKeys {
    const KIND: &str = "dice_collection";

    fn sizes(&self) -> &Key<List<Size>> {
        &self.rolls
    }

    fn experiments(&mut self, taken: &mut Taken, faults: &Faults) -> Option<Vec<Variant>> {
        let layout = Layout::Collection { stars: self.stars.or(false) };
        let parameters = Parameters::of(&mut self.parameters, taken, faults)?;
        let data = read_data(&self.data, &parameters, faults)?;
        let marks = read_marks(&self.percentiles, &self.observed, &data, faults)?;
        let context = Context {
            explode_depth: self.explode_depth.value.map(|depth| depth.0 as u32),
            wheel: self.wheel.or(Wheel::European),
            parameters: Vec::new(),
            data,
            is_literal: faults.is_literal,
        };

        let by_text = match &self.sides.value {
            Some(sides) => {
                let sum =
                    Expression::checked_sum_of(&Vec::from_iter(sides.iter().map(|sides| sides.0 as u32)));
                let expression =
                    faults.note(sum.map_err(|limit| Fault::bad("sides", self.sides.span.clone(), limit)))?;
                vec![vec![Variation { expression, notation: String::new(), setting: Setting::default() }]]
            }
            None => read_texts(&self.dice.value.as_ref()?.0, &context, &parameters, taken, faults)?,
        };
        let is_used = |name: &str| by_text.iter().flatten().any(|reading| reading.expression.uses(name));
        check_use(&mut self.parameters, is_used, taken, faults);
        let first = Dice::new(by_text[0][0].expression.clone(), layout).list_series();
        check_inference((&self.data, &self.percentiles, &self.observed), &first, is_used, faults);
        self.standardise(&by_text, parameters.names().any(is_used));

        let is_list = by_text.len() > 1;
        let variant = |Variation { expression, notation, setting }| Variant {
            experiment: Dice { marks: marks.clone(), ..Dice::new(expression, layout) }.into(),
            notation: is_list.then_some(notation),
            setting,
        };
        Some(by_text.into_iter().flatten().map(variant).collect())
    }
}

impl CollectionKeys {
    /// A text that names a run or holds parameters stays as it was typed.
    fn standardise(&mut self, by_text: &[Vec<Variation>], has_parameters: bool) {
        let dice = &by_text[0][0].expression;
        let sides = Vec::from_iter(dice.sides());
        (self.sides.value, self.dice.value) = if by_text.len() > 1 || has_parameters {
            (None, Some(by_text.iter().map(|readings| readings[0].notation.clone()).collect()))
        } else if dice.is_plain() && sides.len() <= MAX_LISTED_SIDES && *dice == Expression::sum_of(&sides) {
            (Some(sides.into_iter().map(|sides| Whole(sides.into())).collect()), None)
        } else {
            (None, Some(List::from_iter([dice.to_string()])))
        };
        let depth = by_text.iter().flatten().find_map(|reading| reading.expression.explode_depth());
        self.explode_depth.value = depth.map(|depth| Whole(depth.into()));
    }
}

/// The readings of each text.
fn read_texts(
    texts: &[Spanned<String>],
    context: &Context,
    parameters: &Parameters,
    taken: &mut Taken,
    faults: &Faults,
) -> Option<Vec<Vec<Variation>>> {
    let mut read = |text: &Spanned<String>| {
        let locate = |remark: Remark| Fault {
            literal: remark.literal,
            offers: faults.offers_inside(text.span(), &remark.offers),
            ..Fault::new(faults.inside(text.span(), remark.span), remark.message)
        };
        let readings = sweep::read(text.get_ref(), context, parameters, taken).map_err(locate)?;
        match parse_text(&readings[0].notation) {
            Err(bad) if texts.len() > 1 => {
                Err(Fault::bad("dice", text.span(), format_args!("in a list it names a run, so {bad}")))
            }
            _ => Ok(readings),
        }
    };
    let all = Vec::from_iter(texts.iter().map(|text| faults.note(read(text))));
    let notations =
        texts.iter().zip(&all).filter_map(|(text, read)| Some((text.span(), &read.as_ref()?[0].notation)));
    faults.refuse_repeats("dice", notations);
    all.into_iter().collect()
}
