//! Tries what a refusal offers, so that nobody is sent from one refusal to the next.

use std::sync::Arc;

use super::notation::idioms;
use super::remark::{Cause, Offer, Read, Remark, Span, excerpt};
use super::{Context, without_comments};

/// The most texts that are read for one offer.
const MOST_TRIES: u32 = 12;
/// A message shows the whole text with an offer in it, or past this length just the part that changes.
const LONGEST_WHOLE: usize = 120;
const LONGEST_PART: usize = 300;

/// Reads `text`. A refusal keeps the offers that `read` accepts, and its message names them.
pub(super) fn read_or_offer<T>(text: &str, context: &Context, read: impl Fn(&str) -> Read<T>) -> Read<T> {
    if context.is_literal {
        return read(text);
    }
    let read = |text: &str| read(text).map_err(|remark| idioms::explaining(text, &remark).unwrap_or(remark));
    read(text).map_err(|mut remark| {
        remark.offers = working(&remark, |offer| completed(text, offer, &mut MOST_TRIES.clone(), &read));
        remark.message += &in_words(text, &remark.offers);
        remark
    })
}

/// A remark on the `source` of the definition or parameter `name`, shown where that is used.
pub(super) fn within(name: &str, span: &Span, source: &str, mut remark: Remark) -> Remark {
    let message =
        format!("in `{}`: {}{}", excerpt(name), remark.message, in_words(source, &working(&remark, Some)));
    if let Some(literal) = &mut remark.literal {
        literal.source.get_or_insert_with(|| Arc::from(source));
    }
    let cause = if remark.cause == Cause::DiceRefused { remark.cause } else { Cause::Other };
    Remark { literal: remark.literal, cause, ..Remark::new(span.clone(), message) }
}

fn candidates(remark: &Remark) -> impl Iterator<Item = &Offer> {
    let literal = remark.literal.iter().filter(|literal| literal.source.is_none());
    remark
        .offers
        .iter()
        .chain(literal.map(|literal| &literal.offer).filter(|offer| !offer.purpose.is_empty()))
}

/// The first offer for each purpose that `complete` can make work.
fn working(remark: &Remark, mut complete: impl FnMut(Offer) -> Option<Offer>) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for offer in candidates(remark) {
        if offers.iter().all(|other| other.purpose != offer.purpose) {
            let offer = complete(offer.clone());
            offers.extend(offer.filter(|offer| offers.iter().all(|other| other.text != offer.text)));
        }
    }
    offers
}

/// With whatever else the text then needs. A fault elsewhere, which has no offer, is left to its own refusal.
fn completed<T>(text: &str, offer: Offer, tries: &mut u32, read: &impl Fn(&str) -> Read<T>) -> Option<Offer> {
    *tries = tries.checked_sub(1)?;
    let (changed, written) = (offer.applied(text), offer.span.start..offer.span.start + offer.text.len());
    let Err(next) = read(&changed) else { return Some(offer) };
    let is_elsewhere = next.span.end < written.start || written.end < next.span.start;
    let mut sequels = Vec::from_iter(candidates(&next).filter(|_| next.cause != Cause::WrongType));
    sequels.sort_by_key(|sequel| sequel.purpose != offer.purpose);
    let Some(sequel) =
        sequels.into_iter().find_map(|sequel| completed(&changed, sequel.clone(), tries, read))
    else {
        return (next.cause == Cause::UnknownName || is_elsewhere && next.cause != Cause::WrongType)
            .then_some(offer);
    };
    let (start, kept) =
        (written.start.min(sequel.span.start), changed.len() - written.end.max(sequel.span.end));
    let finished = sequel.applied(&changed);
    Some(Offer {
        span: start..text.len() - kept,
        text: finished[start..finished.len() - kept].to_owned(),
        ..offer
    })
}

fn in_words(text: &str, offers: &[Offer]) -> String {
    let on_one_line = |text: &str| Vec::from_iter(without_comments(text).split_whitespace()).join(" ");
    let shown = |offer: &Offer| match on_one_line(&offer.applied(text)) {
        whole if whole.len() <= LONGEST_WHOLE => whole,
        _ if offer.text.len() <= LONGEST_PART => on_one_line(&offer.text),
        _ => excerpt(&offer.text),
    };
    match offers {
        [] => String::new(),
        [only] if only.purpose.is_empty() => format!(": did you mean `{}`?", shown(only)),
        _ => {
            let each = offers.iter().map(|offer| format!("`{}` {}", shown(offer), offer.purpose));
            format!(": write {}", Vec::from_iter(each).join(", or "))
        }
    }
}
