//! The engine on the host, standing at one view, and worked with the commands that a kernel takes.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use sector0_render::Method;
use sector0_shell::headless::Headless;

use crate::picture::Picture;

/// The most pictures taken of a slow motion.
const MOST_PICTURES: u64 = 100;
/// A frame's time is the least of this many.
const TIMINGS: usize = 20;
const HEADINGS: [&str; 7] =
    ["renderer", "steps", "walls considered", "walls drawn", "pixels", "overdraw", "host ms"];

/// An engine with a map loaded, and a place in it.
pub struct Viewer {
    engine: Headless,
    /// X, Y and degrees.
    at: [i32; 3],
}

impl Viewer {
    /// Stands at `at`, or else at the player's start.
    pub(crate) fn new(engine: Headless, at: Option<[i32; 3]>) -> Result<Self> {
        let mut viewer = Self { engine, at: at.unwrap_or_default() };
        // With no map named or brought, the engine is in its menu.
        if viewer.ask("where").is_err() {
            let maps = viewer.ask("maps")?;
            viewer.ask(&format!("map {}", maps.split(' ').next().unwrap_or_default()))?;
        }
        if at.is_none() {
            let [x, y, _, angle] = viewer.numbers("where")?;
            viewer.at = [x, y, angle];
        }
        Ok(viewer)
    }

    /// Chooses a renderer or an X-ray view, as the console's command of that name does.
    pub fn choose(&mut self, command: &str, name: Option<&str>) -> Result<()> {
        name.map_or(Ok(()), |name| self.ask(&format!("{command} {name}")).map(drop))
    }

    /// The finished frame.
    pub fn picture(&mut self) -> Result<Picture> {
        self.draw()?;
        Ok(self.showing())
    }

    /// The slow motion, at evenly spaced steps that end with the last.
    pub fn steps(&mut self) -> Result<Vec<Picture>> {
        self.draw()?;
        let answer = self.ask("slow 1")?;
        let total = answer.split([' ', ':']).nth(2).and_then(|word| word.parse::<u64>().ok());
        let total = total.with_context(|| format!("`slow` answered {answer}"))?;
        let count = total.min(MOST_PICTURES);
        let picture = |number: u64| {
            self.ask(&format!("slow {}", number * total / count))?;
            Ok(self.showing())
        };
        (1..=count).map(picture).collect()
    }

    /// A table of what each renderer does to draw the view.
    pub fn compare(&mut self) -> Result<String> {
        let mut table = HEADINGS.join("  ") + "\n";
        for method in Method::ALL {
            self.choose("renderer", Some(method.name()))?;
            let mut least = Duration::MAX;
            for _ in 0..TIMINGS {
                let began = Instant::now();
                self.draw()?;
                least = least.min(began.elapsed());
            }
            let [steps, considered, drawn, solid, masked, view] = self.numbers("count")?;
            let counts = [steps, considered, drawn, solid + masked].map(|count| count.to_string());
            let overdraw = f64::from(solid) / f64::from(view);
            let measures = [overdraw, least.as_secs_f64() * 1000.0].map(|it| format!("{it:.2}"));
            table += &format!("{:1$}", method.name(), HEADINGS[0].len());
            for (cell, heading) in counts.iter().chain(&measures).zip(&HEADINGS[1..]) {
                table += &format!("  {cell:>0$}", heading.len());
            }
            table += "\n";
        }
        Ok(table)
    }

    fn draw(&mut self) -> Result<()> {
        let [x, y, angle] = self.at;
        self.ask(&format!("view {x} {y} {angle}"))?;
        print_warnings(&mut self.engine);
        Ok(())
    }

    fn showing(&self) -> Picture {
        Picture { frame: Box::new(self.engine.frame().clone()), palette: *self.engine.palette() }
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        self.engine.command(command).map_err(|problem| anyhow!(problem))
    }

    /// The numbers among the words of an answer.
    fn numbers<const COUNT: usize>(&mut self, command: &str) -> Result<[i32; COUNT]> {
        let answer = self.ask(command)?;
        let numbers: Vec<_> = answer.split(' ').filter_map(|word| word.parse().ok()).collect();
        let Ok(numbers) = numbers.try_into() else { bail!("`{command}` answered {answer}") };
        Ok(numbers)
    }
}

pub(crate) fn print_warnings(engine: &mut Headless) {
    engine.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
}
