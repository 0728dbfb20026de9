//! The editor: a position is painted and given its pieces and goal, and then played, copied or saved.

mod draw;
mod painting;
mod saving;
mod study;

pub use painting::{BRUSHES, Painting};
pub use study::{Answer, Fewest, Listing, Status, Study};

use super::{Drilling, Go, Page, Still, TrainerPage, control, paste};
use crate::{
    audio::Sound,
    profile::{input::Key, settings::Control},
    rules::{
        diagram,
        well::{Board, Piece, Placement},
    },
    search::{
        solver::Pattern,
        trainer::{Aim, Drill, DrillFile, DrillKey, Import, MAX_QUEUE_LETTERS, Sketch, Subject, cleared},
    },
    ui::{
        Effect, Event, List, Shared, Target, TextField, Typing,
        jobs::Delivery,
        kit::Keys,
        menu::{Menu, Request, wrapped},
    },
};

const UNDO_DEPTH: usize = 1000;
/// What a pad can spell a queue with.
const QUEUE_LETTERS: &str = "IOTSZJL*,p1234567![]^;";
/// One of each kind, with its usual number.
const GOALS: [Aim; 6] = [Aim::PerfectClear(4), Aim::Build, Aim::TSpin(2), Aim::Combo(5), Aim::Lines(4), Aim::Free];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Paint,
    Queue,
    Hold,
    Goal,
    Number,
    Solver,
    Listing,
    Solution,
    Play,
    Mirror,
    Undo,
    Clear,
    Copy,
    Paste,
    Save,
    Back,
}

/// What has the keys.
pub enum Focus {
    Menu,
    Cells,
    Queue,
    /// The name of the drill to be saved, and then its explanation.
    Saving {
        fields: Box<[TextField; 2]>,
        step: usize,
    },
}

pub struct Editor {
    pub sketch: Sketch,
    pub menu: Menu<Row>,
    pub focus: Focus,
    pub painting: Painting,
    pub queue: TextField,
    pub picture: Still,
    pub study: Study,
    /// The drill that this was opened from, or last saved as.
    file: Option<DrillFile>,
    /// The drill that saving changes. Only EDIT in the list gives one, and without one saving adds a drill.
    target: Option<DrillKey>,
    subject: Subject,
    /// As the subject has it. Anything else is a draft.
    original: Sketch,
    undo: Vec<Sketch>,
    redo: Vec<Sketch>,
}

fn queue_field(sketch: &Sketch) -> TextField {
    TextField::new(MAX_QUEUE_LETTERS, QUEUE_LETTERS).with(&sketch.queue)
}

#[derive(Clone, Copy, PartialEq)]
enum Modifier {
    Command,
    Shift,
}

const MODIFIERS: Keys<Modifier> = Keys(&[
    (Modifier::Command, "", &[Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight], &[]),
    (Modifier::Shift, "", &[Key::ShiftLeft, Key::ShiftRight], &[]),
]);

/// Ctrl-Z and Ctrl-Y, by what is printed on the keys.
fn shortcut(event: &Event, shared: &Shared) -> Option<Control> {
    let is_down = |modifier| shared.buttons.down().any(|press| MODIFIERS.command(press.button) == Some(modifier));
    let press = event.press()?;
    if !is_down(Modifier::Command) {
        return None;
    }
    match shared.buttons.label(press.button, |letter| letter.is_ascii()).as_str() {
        "Z" if !is_down(Modifier::Shift) => Some(Control::Undo),
        "Z" | "Y" => Some(Control::Redo),
        _ => None,
    }
}

impl Editor {
    /// Takes up the subject's draft if it has one, with `original` one step to undo.
    pub fn new(subject: Subject, original: Sketch, shared: &mut Shared) -> Self {
        let draft = shared.training.draft(&subject).cloned();
        let undo = Vec::from_iter(draft.is_some().then(|| original.clone()));
        let sketch = draft.unwrap_or_else(|| original.clone());
        let is_start = subject == Subject::Start;
        let rows = [
            ("PAINT", Row::Paint),
            ("QUEUE", Row::Queue),
            ("HOLD", Row::Hold),
            ("GOAL", Row::Goal),
            ("LINES", Row::Number),
            ("SOLVER", Row::Solver),
            ("LIST", Row::Listing),
            ("SHOW", Row::Solution),
            ("PLAY", Row::Play),
            ("MIRROR", Row::Mirror),
            ("UNDO", Row::Undo),
            ("CLEAR", Row::Clear),
            ("COPY FUMEN", Row::Copy),
            ("PASTE FUMEN", Row::Paste),
            ("SAVE AS DRILL", Row::Save),
        ];
        // A custom game has its own goal, and its own ways to be played and saved.
        let is_for_drills = |row| matches!(row, Row::Goal | Row::Number | Row::Play | Row::Save);
        let menu = Menu::new(rows.into_iter().filter(|&(_, row)| !(is_start && is_for_drills(row))))
            .with_exit(if is_start { "DONE" } else { "BACK" }, Row::Back);
        let (queue, picture, painting) = (queue_field(&sketch), Still::of(sketch.board), Painting::default());
        let mut editor = Self {
            sketch,
            menu,
            focus: Focus::Menu,
            painting,
            queue,
            picture,
            study: Study::default(),
            file: None,
            target: None,
            subject,
            original,
            undo,
            redo: Vec::new(),
        };
        editor.refresh(shared);
        editor
    }

    /// Makes a change that undo takes back, on its own or with the change before.
    fn edit(&mut self, is_new_step: bool, shared: &mut Shared, change: impl FnOnce(&mut Sketch)) {
        let before = self.sketch.clone();
        change(&mut self.sketch);
        if self.sketch != before {
            if is_new_step {
                self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
                self.undo.push(before);
            }
            self.redo.clear();
            self.refresh(shared);
        }
    }

    fn refresh(&mut self, shared: &mut Shared) {
        self.study.ask(&self.sketch, shared);
        let is_combo = matches!(self.sketch.aim, Aim::Combo(_));
        self.label(Row::Number, if is_combo { "CLEARS" } else { "LINES" });
        self.picture = Still::of(self.sketch.board);
        if self.queue.text() != self.sketch.queue {
            self.queue = queue_field(&self.sketch);
        }
    }

    fn label(&mut self, row: Row, label: &'static str) {
        if let Some(index) = self.menu.rows.iter().position(|&other| other == row) {
            self.menu.list.labels[index] = label;
        }
    }

    fn undo_or_redo(&mut self, is_forward: bool, shared: &mut Shared) {
        let (from, to) = if is_forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        let Some(sketch) = from.pop() else { return shared.sound(Sound::MenuRefuse) };
        to.push(std::mem::replace(&mut self.sketch, sketch));
        self.refresh(shared);
    }

    fn adjust(&mut self, row: Row, step: i32, shared: &mut Shared) {
        let Sketch { hold, aim, .. } = self.sketch;
        let is_alike = |other: &Aim| std::mem::discriminant(other) == std::mem::discriminant(&aim);
        match row {
            Row::Paint => self.painting.change_brush(step),
            Row::Hold => {
                let place = hold.map_or(Piece::ALL.len(), |piece| piece as usize);
                let hold = Piece::ALL.get(wrapped(place, step, Piece::ALL.len() + 1)).copied();
                self.edit(true, shared, |sketch| sketch.hold = hold);
            }
            Row::Goal => {
                let aim = GOALS[wrapped(GOALS.iter().position(is_alike).unwrap_or(0), step, GOALS.len())];
                self.edit(true, shared, |sketch| sketch.aim = aim);
            }
            Row::Number => {
                let number = aim.number().map(|number| number.saturating_add_signed(step as i8));
                let aim = Aim::goals().filter(is_alike).find(|other| other.number() == number).unwrap_or(aim);
                self.edit(true, shared, |sketch| sketch.aim = aim);
            }
            Row::Solver => self.study.switch(&self.sketch, shared),
            Row::Listing => self.study.change_listing(step, &self.sketch, shared),
            Row::Solution => self.study.shown = wrapped(self.study.shown, step, self.study.entries() + 1),
            Row::Undo => self.undo_or_redo(step > 0, shared),
            _ => return,
        }
        shared.sound(Sound::MenuMove);
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) -> Go {
        match row {
            Row::Paint => self.focus = Focus::Cells,
            Row::Queue => self.focus = Focus::Queue,
            Row::Solution if let Some((board, way)) = self.solution() => {
                let name = format!("SOLUTION {}", self.study.shown);
                return self.play(Drill::of_sketch(&name, "", Sketch::of_way(&board, way)), shared);
            }
            Row::Hold | Row::Goal | Row::Number | Row::Solver | Row::Listing | Row::Solution => {
                self.adjust(row, 1, shared)
            }
            Row::Play => {
                let [name, about] = self.file.as_ref().map_or(["YOUR POSITION", ""], |file| [&file.name, &file.about]);
                return self.play(Drill::of_sketch(name, about, self.sketch.clone()), shared);
            }
            Row::Mirror => self.edit(true, shared, |sketch| *sketch = sketch.mirrored()),
            Row::Undo => self.undo_or_redo(false, shared),
            Row::Clear => self.edit(true, shared, |sketch| sketch.board = Board::default()),
            Row::Copy => {
                let of_solution = |(board, way): (_, &[_])| diagram::played(board, way.iter().copied());
                let pages = self.solution().map_or_else(|| vec![self.sketch.page()], of_solution);
                shared.effects.push(Effect::Copy(diagram::write(&pages)));
            }
            Row::Paste => shared.effects.push(Effect::Paste),
            Row::Save => self.ask_for_name(shared),
            Row::Back => return Go::Back,
        }
        Go::Stay
    }

    /// The solution that is shown, if one is, and the board that it starts from.
    fn solution(&self) -> Option<(Board, &[Placement])> {
        let answer = self.study.listed().get(self.study.shown.checked_sub(1)?)?;
        Some((cleared(self.sketch.board), &answer.way))
    }

    fn play(&mut self, drill: Drill, shared: &mut Shared) -> Go {
        self.study.rest(shared);
        Drilling::open(drill, shared)
    }

    /// Returns whether a field of text has taken the event.
    fn type_in(&mut self, event: &Event, shared: &mut Shared) -> bool {
        match &mut self.focus {
            Focus::Queue if matches!(event, Event::Click(_)) => self.focus = Focus::Menu,
            Focus::Queue => {
                // The field would run a pattern's lines together.
                let pasted = match event {
                    Event::Pasted(text) => Some(Event::Pasted(Pattern::on_one_line(text))),
                    _ => None,
                };
                match self.queue.handle(pasted.as_ref().unwrap_or(event), shared) {
                    Some(Typing::Changed) => {
                        let text = self.queue.text().to_owned();
                        // A run of typing is one step to undo.
                        let is_new = self
                            .undo
                            .last()
                            .is_none_or(|last| Sketch { queue: last.queue.clone(), ..self.sketch.clone() } != *last);
                        self.edit(is_new, shared, |sketch| sketch.queue = text);
                    }
                    Some(Typing::Done | Typing::Cancelled) => self.focus = Focus::Menu,
                    None => {}
                }
                return true;
            }
            Focus::Saving { fields, step } => {
                match (fields[*step].handle(event, shared), event) {
                    (Some(Typing::Done), _) if *step == 0 => *step = 1,
                    (Some(Typing::Done), _) => {
                        let texts = fields.each_ref().map(|field| field.text().trim().to_owned());
                        self.save(texts, shared);
                    }
                    (Some(Typing::Cancelled), _) => self.focus = Focus::Menu,
                    (_, &Event::Click(Target::Row(field))) => *step = field.min(1),
                    _ => {}
                }
                return true;
            }
            Focus::Menu | Focus::Cells => {}
        }
        false
    }
}

impl Page for Editor {
    fn title(&self) -> &'static str {
        "Editor"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if matches!(event, Event::Elapsed(_)) {
            self.study.follow(&self.sketch, shared);
        }
        if self.type_in(event, shared) {
            return Go::Stay;
        }
        match paste(event, shared) {
            Some(Import::Diagram(pages)) if pages.len() == 1 && pages[0].piece.is_none() => {
                self.edit(true, shared, |sketch| *sketch = Sketch::of_page(&pages, 0));
                Sketch::warning(&pages[0]).into_iter().for_each(|warning| shared.notify(warning));
            }
            Some(import) => return Go::Open(TrainerPage::import(import, shared)),
            None => {}
        }
        if let Event::Click(Target::Solution(number)) = *event {
            self.study.shown = if number == self.study.shown { 0 } else { number };
        }
        match shortcut(event, shared).or_else(|| control(event, shared)) {
            Some(control @ (Control::Undo | Control::Redo)) => self.undo_or_redo(control == Control::Redo, shared),
            Some(Control::Retry) => return self.choose(Row::Play, shared),
            Some(Control::CopyDiagram) => return self.choose(Row::Copy, shared),
            _ => {
                if self.paint(event, shared) {
                    return Go::Stay;
                }
                match self.menu.handle(event, shared) {
                    Some(Request::Choose(row)) => return self.choose(row, shared),
                    Some(Request::Adjust { row, step, .. }) => self.adjust(row, step, shared),
                    Some(Request::Back) => return Go::Back,
                    _ => {}
                }
            }
        }
        Go::Stay
    }

    fn receive(&mut self, delivery: &mut Delivery, shared: &mut Shared) -> Go {
        self.study.receive(delivery, &self.sketch, shared);
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        matches!(self.focus, Focus::Menu).then_some(&self.menu.list)
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        let repeat_ms = match &self.focus {
            Focus::Menu => None,
            Focus::Cells => self.painting.deadline_ms(shared),
            Focus::Queue => self.queue.deadline_ms(shared),
            Focus::Saving { fields, step } => fields[*step].deadline_ms(shared),
        };
        repeat_ms.into_iter().chain(self.study.deadline_ms()).min()
    }

    fn close(&mut self, shared: &mut Shared) {
        if !self.undo.is_empty() || !self.redo.is_empty() {
            shared.training.set_draft(&self.subject, (self.sketch != self.original).then(|| self.sketch.clone()));
        }
    }
}
