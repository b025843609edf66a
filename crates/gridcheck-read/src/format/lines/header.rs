//! What stands above the first of many records: a count or a title, and a header.
//!
//! A failed first record holds no grid either, so a line is passed over only on clear evidence.

use std::borrow::Cow;

use super::candidate::{Candidate, MOST_TOP_LINES, Reading, SampleLine};
use crate::cell::number::is_number;
use crate::field::names::{names_a_grid, names_rows, only_names_a_grid};
use crate::format::preamble::Preamble;
use crate::format::title::{can_be_title, count};
use crate::grid::clues::has_clue;
use crate::grid::evidence::{has_grid_trace, text_holds_grid};
use crate::grid::failure::reports_failure;
use crate::grid::line::split::filled;
use crate::grid::numbering::{are_numbered, count_up, counts_from_zero};
use crate::message::{Hint, Reason};
use crate::options::{Options, Role};
use crate::text;

pub struct Top {
    pub preamble: Preamble,
    /// How many of the candidate's lines it takes up.
    pub lines: usize,
    /// One for each field, if there is a header.
    pub names: Vec<String>,
    pub hint: Option<Hint>,
}

struct Finder<'a> {
    candidate: &'a Candidate<'a>,
    /// The lines from the first that holds a grid.
    body: &'a [SampleLine<'a>],
    order: usize,
    options: &'a Options<'a>,
}

pub fn find(candidate: &Candidate, order: usize, options: &Options) -> Top {
    let mut finder = Finder { candidate, body: &[], order, options };
    let gridless = candidate
        .lines
        .iter()
        .take(MOST_TOP_LINES)
        .take_while(|line| !finder.is_data(line))
        .count();
    let top;
    (top, finder.body) = candidate.lines.split_at(gridless);
    let text = |line: &SampleLine| line.fields.join(" ");
    let titles = top
        .iter()
        .take_while(|line| {
            can_be_title(&text(line), order, options.alphabet) && !finder.is_failed_string(line)
        })
        .count();
    // Above a header the records have not begun, so any lines there are titles.
    let guess = top
        .iter()
        .take(titles + 1)
        .position(|line| finder.is_header(line) && !finder.is_failed_string(line));
    let is_sound = |&index: &usize| index <= titles && index < top.len();
    let guess = candidate
        .line_with_name(Role::Answer, options)
        .filter(is_sound)
        .or(guess.filter(|_| !options.extract || finder.body.len() + 1 == candidate.lines.len()));
    let header = match options.header {
        None => guess,
        Some(true) => guess.or_else(|| finder.likeliest_header(top)),
        Some(false) => None,
    };
    let first = top.first().filter(|_| header != Some(0)).map(text);
    let count = first.as_deref().and_then(|text| count(text.trim()));
    let is_title = |text: String| names_a_grid(&text) && !finder.is_failed_record(&top[0]);
    let has_title =
        titles > 0 && !options.extract && options.header.is_none() && first.is_some_and(is_title);
    let taken = header.map_or(usize::from(count.is_some() || has_title), |index| index + 1);

    // Comments at the very top are taken too, since further down they could pass for records.
    let end = match taken.checked_sub(1) {
        Some(last) => candidate.lines[last].next,
        None => candidate.lines.first().filter(|_| !options.extract).map_or(0, |line| line.start),
    };
    let preamble = candidate.preamble(end, options, |index| match index {
        _ if Some(index) == header => Reason::Header,
        0 if count.is_some() => Reason::Number,
        _ => Reason::Title,
    });
    let names = header.map_or_else(Vec::new, |index| {
        let line = &candidate.lines[index];
        let label = finder.lacks_label_name(line).then(String::new);
        label.into_iter().chain(line.fields.iter().map(|name| name.to_string())).collect()
    });
    let hint = header.is_none().then(|| finder.hint(top.get(taken..)?)).flatten();
    // A number that is the grids' order is their size, and says nothing of their count.
    let count = count.filter(|&count| count != order as u64);
    Top { preamble: Preamble { count, ..preamble }, lines: taken, names, hint }
}

impl Finder<'_> {
    fn is_data(&self, line: &SampleLine) -> bool {
        let has_trace = |text: &Cow<str>| has_grid_trace(text, self.order, self.options.alphabet);
        let is_claim = line.fields.iter().any(|text| self.options.is_claim(text));
        (!line.orders.is_empty() || is_claim || line.fields.iter().any(has_trace))
            && !self.is_unnamed_header(line)
    }

    fn is_unnamed_header(&self, line: &SampleLine) -> bool {
        let is_small_grid = matches!(self.candidate.reading, Reading::Split(_)) && line.fits;
        !is_small_grid
            && counts_from_zero(
                line.fields.iter().map(|name| &**name).skip_while(|name| name.is_empty()),
            )
    }

    fn is_header(&self, line: &SampleLine) -> bool {
        let names = || filled(&line.fields);
        let is_telling = names().any(|name| names_a_grid(name) && !reports_failure(name));
        let is_plain = names().count() > 1
            && names().all(|name| !name.contains(' ') && !reports_failure(name));
        // pandas leaves the name of its index empty, and R leaves it out.
        let lacks_name = (is_telling || self.is_set_off(line)) && self.lacks_label_name(line);
        let named = names().count() + usize::from(line.fields[0].is_empty() || lacks_name);
        let names_all = self.body.is_empty()
            || self.body.iter().any(|data| filled(&data.fields).count() <= named);
        let reads_like_names =
            (is_telling || is_plain) && !names().any(is_number) && !self.is_like_the_records(line);
        let is_clue = has_clue(&line.fields.join(" "));
        names_all && !is_clue && (self.is_unnamed_header(line) || reads_like_names)
    }

    /// Whether a field is the same as one below it, or the same but for its numbers, as `p0` above `p1`.
    fn is_like_the_records(&self, line: &SampleLine) -> bool {
        let is_alike = |(own, below): (&Cow<str>, &Cow<str>)| {
            !own.is_empty()
                && (own == below || are_numbered([&**own, below].into_iter()))
                && !text_holds_grid(below, self.order, self.options.alphabet)
        };
        self.body.iter().any(|data| line.fields.iter().zip(&data.fields).any(is_alike))
    }

    /// Whether a lone string stands above others like it, as a failure does in JSON Lines.
    fn is_failed_string(&self, line: &SampleLine) -> bool {
        let is_string =
            |line: &SampleLine| line.fields.len() == 1 && self.candidate.bytes[line.start] == b'"';
        is_string(line)
            && self.body.first().is_some_and(is_string)
            && !only_names_a_grid(&line.fields[0])
    }

    /// Whether a line could be a record whose grid is missing.
    fn is_failed_record(&self, line: &SampleLine) -> bool {
        self.is_like_the_records(line)
            && self.body.iter().any(|data| data.fields.len() <= line.fields.len())
    }

    /// Whether the line starts with a quote or an indent, as the headers of R and pandas do.
    fn is_set_off(&self, line: &SampleLine) -> bool {
        matches!(self.candidate.bytes[line.start], b'"' | b' ')
    }

    /// Whether a header is one name short, because the records start with a row label.
    fn lacks_label_name(&self, header: &SampleLine) -> bool {
        let (names, alphabet) = (&header.fields, self.options.alphabet);
        let has_grid = |column: usize| {
            let mut texts = self.body.iter().filter_map(|data| data.fields.get(column));
            texts.any(|text| text_holds_grid(text, self.order, alphabet))
        };
        let longer = self.body.iter().filter(|data| data.fields.len() == names.len() + 1).count();
        let has_last = self
            .body
            .iter()
            .any(|data| data.fields.get(names.len()).is_some_and(|last| !last.is_empty()));
        if 2 * longer <= self.body.len() || !has_last || has_grid(0) {
            return false;
        }
        // `id,grid` above `1,grid,0.5` lacks its last name, not its first.
        let named_grids = |shift: usize| {
            (0..names.len()).filter(|&at| names_a_grid(&names[at]) && has_grid(at + shift)).count()
        };
        let names_its_label =
            names[0].is_empty() || names_rows(&names[0]) && named_grids(0) > named_grids(1);
        // A few words with spaces between them, or one alone, may be a title.
        let labels: Vec<&str> = self.body.iter().map(|data| &*data.fields[0]).collect();
        let may_be_title = self.candidate.delimiter() == Some(' ') || names.len() == 1;
        let is_plausible =
            !names_its_label && (!may_be_title || self.is_set_off(header) || count_up(&labels));
        self.options.row_labels.unwrap_or(is_plausible)
    }

    /// The user says that there is a header: the first line with a name for each field, or else the first.
    fn likeliest_header(&self, top: &[SampleLine]) -> Option<usize> {
        let width = self.body.first().map_or(0, |data| data.fields.len());
        let is_wide = |line: &SampleLine| filled(&line.fields).count() + 1 >= width;
        top.iter().position(is_wide).or((!self.candidate.lines.is_empty()).then_some(0))
    }

    /// The flag that would pass over these lines, if they do not look like failed records.
    fn hint(&self, unexplained: &[SampleLine]) -> Option<Hint> {
        let last = unexplained.last().filter(|_| self.options.header.is_none())?;
        let first = self.body.first().filter(|line| !line.orders.is_empty())?;
        if unexplained
            .iter()
            .any(|line| reports_failure(&line.fields.join(" ")) || self.is_failed_record(line))
        {
            return None;
        }
        let is_header = unexplained.len() == 1
            && first.fields.len() > 1
            && last.fields.len() == first.fields.len();
        Some(if is_header {
            Hint::Header
        } else {
            Hint::Skip(text::lines(&self.candidate.bytes[..last.next]).count() as u64)
        })
    }
}
