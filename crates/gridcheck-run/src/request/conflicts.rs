//! Which settings go together. No front end has such a rule of its own.

use gridcheck::{Requirement, UpTo};
use gridcheck_read::{Choice, Message, Setting, Symbols, give, message};

use super::{Apart, FILE_KEY, Request, Rules};

/// A setting, if it was given.
type Given = Option<Choice>;

/// No setting of the first list goes with any of the second, for this reason.
type Conflict<'a> = (&'a [&'a Given], &'a [&'a Given], &'a str);

/// Refuses a request that contradicts itself.
pub fn refuse(request: &Request, apart: Apart) -> Result<(), Message> {
    refuse_values(request)?;
    refuse_inputs(request, apart)?;
    if request.up_to.is_some() && !request.distinct && !apart.references {
        return Err(message![Setting::UpTo, " needs ", Setting::Distinct, " or ", Setting::NotIn]);
    }
    refuse_rules(request, apart)
}

/// Refuses the rules that make no sense when solutions are counted or asked for.
pub fn refuse_verdicts(rules: &Rules) -> Result<(), Message> {
    match given(Setting::Solvable, rules.solvable).or(given(Setting::Minimal, rules.minimal)) {
        Some(choice) => Err(message![choice, " asks for a verdict, so it is only for a check"]),
        None => Ok(()),
    }
}

fn refuse_values(request: &Request) -> Result<(), Message> {
    if ![0, 3, 4].contains(&request.long.len()) {
        let why = " takes three fields, such as row,col,trt, or four for a Graeco-Latin square";
        return Err(message![Setting::Long, why]);
    }
    if request.orthogonal.is_some_and(|size| size < 2) {
        return Err(message![Setting::Orthogonal, " takes sets of 2 grids or more"]);
    }
    if request.rules.no_solution.as_ref().is_some_and(|text| text.trim().is_empty()) {
        return Err(message![Setting::NoSolution, " takes the text of the claim, such as UNSAT"]);
    }
    if request.rules.answer_after.as_ref().is_some_and(|text| text.is_empty()) {
        return Err(message![
            Setting::AnswerAfter,
            " takes the text before the answer, such as </think>"
        ]);
    }
    if request.by_file && request.by.iter().any(|name| name == FILE_KEY) {
        let why = " has the key \"file\" already; give that field as ['file']";
        return Err(message![Setting::ByFile, why]);
    }
    Ok(())
}

fn refuse_inputs(request: &Request, apart: Apart) -> Result<(), Message> {
    let extract = given(Setting::Extract, request.rules.extract);
    let extract_all = given(Setting::ExtractAll, request.extract_all);
    let field = given(Setting::Field, request.field.is_some());
    let givens = given(Setting::Givens, request.givens.is_some());
    let long = given(Setting::Long, !request.long.is_empty());
    let clues = given(Setting::Clues, request.clues.is_some());
    let by = given(Setting::By, !request.by.is_empty());
    let row_labels = given(Setting::RowLabels, request.row_labels.is_some());
    let claims = given(Setting::NoSolution, request.rules.no_solution.is_some());
    let key = given(Setting::Key, request.key.is_some());
    if key.is_some() && !apart.puzzles {
        return Err(message![
            Setting::Key,
            " pairs answers with the puzzles of another file; ",
            give(Setting::GivensFile)
        ]);
    }
    if long.is_some() && request.regions.is_some() && !apart.maps {
        let remedy = give(Setting::RegionsFile);
        return Err(message![Setting::Long, " cannot go with ", Setting::Regions, "; ", remedy]);
    }
    refuse_first(&[
        (
            &[&extract_all],
            &[&extract, &field, &clues, &long, &by, &key, &claims],
            "since it takes a file as one text",
        ),
        (
            &[&long],
            &[&field, &givens, &clues, &extract, &row_labels, &key],
            "since each record is one cell",
        ),
    ])
}

fn refuse_rules(request: &Request, apart: Apart) -> Result<(), Message> {
    let rules = &request.rules;
    let required = |keep: fn(Requirement) -> bool| {
        let rule = rules.require.iter().find(|&&rule| keep(rule))?;
        Some(Setting::Require.with(rule))
    };
    let boxes = given(Setting::Box, rules.boxes.is_some())
        .or(given(Setting::Sudoku, rules.sudoku))
        .or(required(Requirement::implies_boxes));
    let blanks = given(Setting::Partial, rules.partial)
        .or(given(Setting::Unique, rules.unique))
        .or(given(Setting::Solvable, rules.solvable))
        .or(given(Setting::Minimal, rules.minimal));
    let puzzles = given(Setting::Givens, request.givens.is_some())
        .or(given(Setting::GivensFile, apart.puzzles));
    let regions = given(Setting::Regions, request.regions.is_some() || apart.maps);
    let clues = given(Setting::Clues, request.clues.is_some() || apart.clues);
    let claims = given(Setting::NoSolution, rules.no_solution.is_some());
    let diagonals = given(Setting::Diagonals, rules.diagonals);
    let rectangle = given(Setting::Rectangle, rules.rectangle);
    let graeco = given(Setting::Graeco, request.has_pairs());
    let sets = given(Setting::Orthogonal, request.orthogonal.is_some());
    let extract = given(Setting::Extract, rules.extract);
    let property = required(|rule| rule.unit().is_none());
    let unbalanced = required(|rule| rule != Requirement::Balanced);
    let in_order = required(|rule| {
        matches!(rule, Requirement::Reduced | Requirement::Idempotent | Requirement::Group)
    });
    let is_any = rules.symbols == Some(Symbols::Any);
    let any_labels = given(Setting::Symbols.with("any"), is_any);
    let other_symbols = given(Setting::Symbols, rules.symbols.is_some() && !is_any);
    let has_labels = rules.symbols.as_ref().is_some_and(|symbols| symbols.first_value().is_none());
    let labels = given(Setting::Symbols, has_labels);
    let up_to = given(Setting::UpTo, request.up_to.is_some());
    let repeats =
        given(Setting::Distinct, request.distinct).or(given(Setting::NotIn, apart.references));
    let paratopy = given(Setting::UpTo.with(UpTo::Paratopy), request.up_to == Some(UpTo::Paratopy));
    let further_units = required(|rule| rule.unit().is_some());
    refuse_first(&[
        (
            &[&up_to, &repeats],
            &[&rectangle, &graeco, &sets],
            "since only single squares are compared",
        ),
        (
            &[&paratopy],
            &[&boxes, &regions, &diagonals, &further_units, &clues],
            "since only in a plain Latin square can symbols trade roles with rows and columns",
        ),
        (&[&clues], &[&graeco, &labels], "since clues need numbers that count up, not labels"),
        (&[&claims], &[&property, &rectangle, &sets, &graeco], "since no search takes that rule"),
        (&[&graeco], &[&puzzles], "since a Graeco-Latin square has no puzzle"),
        (&[&graeco], &[&other_symbols], "since it takes any labels"),
        (
            &[&rectangle],
            &[&boxes, &regions, &clues, &diagonals, &unbalanced, &graeco, &sets, &extract],
            "which is for squares",
        ),
        (&[&regions], &[&boxes], "since regions take the place of boxes"),
        (&[&property, &rectangle, &sets, &graeco], &[&blanks], "since it needs a full grid"),
        (&[&graeco], &[&sets, &extract], "which is for cells of one symbol"),
        (
            &[&in_order],
            &[&graeco, &any_labels],
            "since it needs symbols in an order: numbers, or a list",
        ),
    ])
}

fn given(choice: impl Into<Choice>, is_given: bool) -> Given {
    is_given.then(|| choice.into())
}

fn refuse_first(conflicts: &[Conflict]) -> Result<(), Message> {
    let first_given = |settings: &[&Given]| settings.iter().find_map(|&setting| setting.clone());
    for &(ones, others, why) in conflicts {
        if let Some((one, other)) = first_given(ones).zip(first_given(others)) {
            return Err(message![one, " cannot go with ", other, ", ", why]);
        }
    }
    Ok(())
}
