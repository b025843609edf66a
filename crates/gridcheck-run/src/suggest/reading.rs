//! One way to read an input: the user's request, and the choices that were added to it.

use gridcheck_read::{Choice, Setting};

use crate::request::{Request, Rules};

#[derive(Clone, Debug)]
pub struct Reading {
    /// It has the choices in it already.
    pub request: Request,
    pub choices: Vec<Choice>,
    /// The settings that the user has decided, and those that were chosen since.
    settled: Vec<Setting>,
}

impl Reading {
    pub fn new(request: Request, settled: &[Setting]) -> Self {
        Self { request, choices: Vec::new(), settled: settled.into() }
    }

    /// A reading with only these choices, whatever the user has said.
    pub fn of(choices: impl IntoIterator<Item = Choice>) -> Self {
        choices.into_iter().fold(Self::new(Request::default(), &[]), |own, next| own.with(next))
    }

    pub fn is_settled(&self, setting: Setting) -> bool {
        self.settled.contains(&setting)
    }

    /// The same with one more choice, unless its setting is settled.
    pub fn with(&self, choice: impl Into<Choice>) -> Self {
        let (mut next, choice) = (self.clone(), choice.into());
        if !self.is_settled(choice.setting) {
            set(&mut next.request, choice.setting, Some(choice.value.as_deref().unwrap_or("")));
            next.settled.push(choice.setting);
            next.choices.push(choice);
        }
        next
    }

    /// Takes back a choice that was added. The user's own stay.
    pub fn without(&self, setting: Setting) -> Self {
        let mut next = self.clone();
        if self.choices.iter().any(|choice| choice.setting == setting) {
            next.clear(setting);
        }
        next
    }

    /// Takes back each setting that names a field which is not there, and returns those settings.
    pub fn drop_absent_fields(&mut self, is_there: impl Fn(&str) -> bool) -> Vec<Setting> {
        let request = &self.request;
        let named = [
            (Setting::Field, request.field.as_slice()),
            (Setting::Givens, request.givens.as_slice()),
            (Setting::Regions, request.regions.as_slice()),
            (Setting::Clues, request.clues.as_slice()),
            (Setting::Long, &request.long),
            (Setting::By, &request.by),
        ];
        let lacking = named.iter().filter(|(_, names)| !names.iter().all(|name| is_there(name)));
        let absent = Vec::from_iter(lacking.map(|&(setting, _)| setting));
        absent.iter().for_each(|&setting| self.clear(setting));
        absent
    }

    fn clear(&mut self, setting: Setting) {
        set(&mut self.request, setting, None);
        self.settled.retain(|&own| own != setting);
        self.choices.retain(|choice| choice.setting != setting);
    }

    pub fn implies_boxes(&self) -> bool {
        let rules = &self.request.rules;
        rules.boxes.is_some() || rules.require.iter().any(|rule| rule.implies_boxes())
    }

    /// Whether a rule is asked for that says nothing about a grid with blanks.
    pub fn needs_full_grid(&self) -> bool {
        let Request { rules, graeco, orthogonal, .. } = &self.request;
        let has_property = rules.require.iter().any(|rule| rule.unit().is_none());
        rules.rectangle || has_property || *graeco || orthogonal.is_some()
    }

    /// The request without the rules that only judge, so that a sample costs no search.
    pub fn for_sample(&self) -> Request {
        let Rules { boxes, partial, order, symbols, blank, extract, rectangle, .. } =
            self.request.rules.clone();
        let Rules { answer_after, no_solution, .. } = self.request.rules.clone();
        let rules = Rules { boxes, partial, order, symbols, blank, extract, ..Rules::default() };
        Request {
            rules: Rules { rectangle, answer_after, no_solution, ..rules },
            asks_about_clues: false,
            asks_about_regions: false,
            guards_late_fields: false,
            orthogonal: None,
            distinct: false,
            up_to: None,
            ..self.request.clone()
        }
    }
}

/// `None` takes the setting back. A switch is turned on by any value.
fn set(request: &mut Request, setting: Setting, value: Option<&str>) {
    let (is_on, text) = (value.is_some(), value.map(String::from));
    let list = || Vec::from_iter(value.iter().flat_map(|own| own.split(',')).map(String::from));
    let yes_or_no = value.map(|own| own == "yes");
    match setting {
        Setting::Blank => request.rules.blank = Vec::from_iter(text),
        Setting::By => request.by = list(),
        Setting::Clues => request.clues = text,
        Setting::Extract => request.rules.extract = is_on,
        Setting::ExtractAll => request.extract_all = is_on,
        Setting::Field => request.field = text,
        Setting::Givens => request.givens = text,
        Setting::Graeco => request.graeco = is_on,
        Setting::Header => request.header = yes_or_no,
        Setting::Long => request.long = list(),
        Setting::Partial => request.rules.partial = is_on,
        Setting::Rectangle => request.rules.rectangle = is_on,
        Setting::Regions => request.regions = text,
        Setting::RowLabels => request.row_labels = yes_or_no,
        Setting::Skip => request.skip = value.and_then(|own| own.parse().ok()),
        Setting::Sudoku => request.rules.sudoku = is_on,
        Setting::Symbols => request.rules.symbols = value.and_then(|own| own.parse().ok()),
        _ => unreachable!("{setting:?} is never suggested"),
    }
}
