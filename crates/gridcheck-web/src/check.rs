//! Reads and judges one source, batch by batch.

use std::collections::BTreeSet;
use std::io::Read;

use gridcheck_flags::Args;
use gridcheck_judge::{
    Advice, Case, Checkers, Hints, Outcome, Policy, Sets, Verdicts, describe_rules,
};
use gridcheck_read::{Batches, Purpose, Reader, Source, Unreadable, detect};

use crate::flags;
use crate::report::{Item, Report};

/// How many failures are listed, and how many of them are looked at for hints.
const MOST_LISTED: usize = 1000;
const MOST_HINTED: usize = 20;

/// `on_progress` is told how many grids have a verdict.
pub fn run(
    flags: &[String],
    map: &str,
    input: Box<dyn Read + Send + '_>,
    on_progress: impl Fn(u64),
) -> Report {
    let mut report = Report::default();
    match flags::parse(flags).and_then(|args| Ok((flags::policy(&args, map)?, args))) {
        Ok((policy, args)) => {
            let checked = check(&args, &policy, Source::new(input), &mut report, on_progress);
            if let Err(Unreadable { message, hint }) = checked {
                report.failure = Some(message);
                report.hints.extend(hint.map(|hint| Advice::from(hint).into()));
            }
        }
        Err(message) => report.refusal = Some(message),
    }
    report
}

fn check(
    args: &Args,
    policy: &Policy,
    mut source: Source,
    report: &mut Report,
    on_progress: impl Fn(u64),
) -> Result<(), Unreadable> {
    let options = args.options(Purpose::Alone, policy);
    let plan = detect(&mut source, &options)?;
    report.notes.push(format!("read as {plan}"));
    report
        .notes
        .extend(plan.unchecked_fields().map(|fields| format!("fields not checked: {fields}")));

    let reader = Reader::new(&plan, options);
    // Searches are slow, so smaller batches keep the progress moving.
    let mut batches =
        Batches::new(source, &reader, if policy.searches() { 4 << 10 } else { 256 << 10 });
    let (mut checkers, mut verdicts, mut sets) =
        (Checkers::new(policy), Verdicts::default(), Sets::default());
    let (mut skipped, mut hints, mut orders) =
        (plan.preamble.clone(), Hints::default(), BTreeSet::new());
    while batches.advance() {
        let batch = batches.current();
        verdicts.check(batch, &mut checkers);
        sets.judge(batch, &mut verdicts, &mut checkers);
        skipped.append(&batch.skipped, batch.line_base);
        orders.extend(batch.parts.iter().filter_map(|part| part.item(0).order()));
        for (index, item) in batch.items().enumerate() {
            let outcome = verdicts.outcome(index);
            report.count(outcome);
            let is_listed = !verdicts.valid[index] && report.failures() <= MOST_LISTED as u64;
            if !is_listed && report.grids > 1 {
                continue;
            }
            let case = batch.pair(item).ok().map(|pair| Case::new(pair, policy));
            if let (Some(case), Outcome::Invalid(_), ..MOST_HINTED) =
                (&case, outcome, report.items.len())
            {
                hints.consider(case, plan.is_table(), policy);
            }
            let place = (report.grids, batch.line(index));
            report.items.push(Item::new(place, case.as_ref(), outcome, &mut checkers));
        }
        report.failure = batch.failure.clone();
        on_progress(report.grids);
    }

    let no_grid = (report.grids == 0).then(|| "no grid was found".into());
    report.failure = report.failure.take().or(sets.shortfall(&checkers)).or(no_grid);
    let has_errors = report.unreadable > 0 || report.failure.is_some();
    if has_errors || report.invalid > 0 {
        hints.consider_layout(&plan.hints, has_errors);
    }
    report.notes.extend(skipped.describe().map(|lines| format!("passed over {lines}")));
    report.rules = describe_rules(policy, &orders);
    report.hints = hints.finish(policy, &orders).into_iter().map(Into::into).collect();
    Ok(())
}
