//! Replay bills the legal walks, and refuses the rest at their first illegal move.

use fastrand::Rng;
use runepath::{Cell, Claim, Error, MoveKind};

use crate::cases::{Size, Trial, for_cases, pick};
use crate::check::Checker;
use crate::oracle::{Leg, Rulebook, Walker};

fn wander(trial: &Trial, rulebook: &Rulebook, rng: &mut Rng, start: Cell) -> Vec<Claim> {
    let (mut walker, mut claims) = (rulebook.start(start), Vec::new());
    let claim = |leg: Leg| {
        let color = leg.color.and_then(|color| trial.map.color(&color.to_string()));
        Claim { to: leg.to, kind: Some(leg.kind), color }
    };
    for _ in 0..rng.u8(..16) {
        let Some(choice) = rng.choice(rulebook.choices(walker)) else { break };
        claims.extend(choice.legs().map(claim));
        walker = choice.then;
    }
    claims
}

/// A move from `from` that is about as likely as not to be illegal.
fn guess(trial: &Trial, rng: &mut Rng, from: Cell) -> Claim {
    use MoveKind::{Bridge, Link, Portal, Step};
    let neighbor = trial.world.neighbor(from, rng.usize(..trial.world.directions()));
    let to = neighbor.filter(|_| rng.u8(..4) > 0).unwrap_or_else(|| trial.any_cell(rng));
    let kind = rng.bool().then(|| pick(rng, &[Step, Step, Step, Bridge, Portal, Link]));
    Claim { to, kind, color: None }
}

fn replay(check: &Checker, start: Cell, claims: &[Claim], unfinished: bool) -> bool {
    let rulebook = &check.rulebook;
    let may_end = |walker: Walker| {
        if unfinished { rulebook.may_pause(walker) } else { rulebook.may_end(walker) }
    };
    let expected = rulebook.read(start, claims).and_then(|readings| {
        let finished = readings.iter().find(|it| it.owed.is_none() && may_end(it.walker));
        finished.map(|reading| reading.cost).ok_or(claims.len().saturating_sub(1))
    });
    let what = (start, claims, unfinished);
    match (check.trial.query().unfinished(unfinished).replay(start, claims.to_vec()), expected) {
        (Ok(bill), Ok(cost)) => {
            check.cost(Some(bill.total), cost, what);
            assert!(bill.items.iter().map(|item| item.to).eq(claims.iter().map(|claim| claim.to)));
            check.bill(&bill);
        }
        (Err(Error::IllegalMove { index, .. }), Err(first)) if index == first => {}
        (found, _) => panic!("{what:?}: found {found:?}, expected {expected:?}"),
    }
    expected.is_ok()
}

#[test]
fn agrees_with_the_rules() {
    for_cases(8000, Size::Tiny, |trial| {
        let (check, rng) = (Checker::new(trial, &[]), &mut trial.rng());
        let Some(&(start, _)) = trial.starts.first() else { return false };
        let mut claims = wander(trial, &check.rulebook, rng, start);
        let is_legal = replay(&check, start, &claims, rng.bool());

        let cells: Vec<Claim> = claims.iter().map(|claim| claim.to.into()).collect();
        replay(&check, start, &cells, rng.bool());
        for _ in 0..4 {
            claims.truncate(rng.usize(claims.len() / 2..=claims.len()));
            replay(&check, start, &claims, true);
            claims.push(guess(trial, rng, claims.last().map_or(start, |claim| claim.to)));
            replay(&check, start, &claims, true);
            claims.pop();
        }
        is_legal
    });
}
