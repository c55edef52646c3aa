//! The console's commands: each parses its words, calls one function of `interface.rs`, and puts
//! the result into words.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::num::NonZero;

use sector0_game::envelope::CRC_32;
use sector0_game::{Exit, Skill};
use sector0_math::{Angle, Fixed, Point};
use sector0_memory::{CheckedReserve, collect, free_bytes, peak_bytes};

use super::{Shell, Timing, benchmark, stepping};
use crate::console::{CommandLine, is_second, number, split};
use crate::controls::Action;
use crate::netgame::Stage;
use crate::renderers::renderer_named;
use crate::saves::SaveSlot;
use crate::settings::{MAX_RATE, RULES, VIEW_SIZES, rules_named};

/// The most frames that one `spin` draws, since nothing interrupts it.
const MAX_SPIN: i32 = 65_536;
/// The most tics that one `step` runs, which are ten minutes of play.
const MAX_STEP: i32 = 21_000;

/// These would change the world on one machine alone, or hold the others up.
const FOR_ONE_PLAYER: [&str; 7] = ["view", "spin", "step", "load", "crawl", "slow", "benchmark"];
/// A netgame has its own way to do these.
const FOR_ALL_PLAYERS: [&str; 3] = ["save", "exit", "record"];

/// The words after `ok`, or after `error:`.
type Answer = Result<String, String>;

struct Arguments<'a> {
    /// As many as the command's usage has.
    words: &'a [&'a str],
    /// Lines that go before the answer.
    lines: &'a mut Vec<String>,
}

struct ConsoleCommand {
    /// Its name, and a word for each argument. The last may repeat if it has `...`,
    /// and those in brackets may be left out.
    usage: &'static str,
    summary: &'static str,
    run: fn(&mut Shell, Arguments<'_>) -> Answer,
}

const fn command(
    usage: &'static str,
    summary: &'static str,
    run: fn(&mut Shell, Arguments<'_>) -> Answer,
) -> ConsoleCommand {
    ConsoleCommand { usage, summary, run }
}

const COMMANDS: &[ConsoleCommand] = &[
    command("drives", "lists the drives", drives),
    command("files [FOLDER]", "lists games, add-ons and maps", files),
    command("open NAME...", "loads files; quote \"a name\"", open),
    command("maps", "lists the maps", maps),
    command("map NAME", "loads a map, and pauses", map),
    command("skill [N]", "sets the next map's skill, 1 to 5", skill),
    command("rules [NAME]", "tells or sets a map's rules", rules),
    command("exit [secret]", "leaves the map", exit),
    command("renderer NAME", "chooses the renderer", renderer),
    command("view X Y ANGLE", "goes there, pauses and draws", view),
    command("spin N [options]", "times N frames, turning left", spin),
    command("size N", "sets the view's size, 1 to 8", size),
    command("detail high/low", "sets the detail", detail),
    command("rate on/off", "shows the frame rate", rate),
    command("hold [N/off]", "holds a frame rate", hold),
    command("benchmark", "times this PC", |shell, _| benchmark::run(shell)),
    command("counters on/off", "shows the renderer's counters", counters),
    command("count", "gives them for this view", count),
    command("xray NAME", "chooses an X-ray view, or off", xray),
    command("slow [STEP]", "starts slow motion, or holds it", slow),
    command("lesson [NAME N]", "opens a lesson at step N", lesson),
    command("video", "counts the bytes sent to VGA", video),
    command("crawl on/off", "sets crawler mode", crawl),
    command("play", "resumes the game", play),
    command("step TICS [ACTION...]", "runs tics, and pauses", step),
    command("save N", "saves to a slot, 0 to 8", save),
    command("load N", "loads a slot, and pauses", load),
    command("record NAME", "restarts the map, recording", record),
    command("stop", "ends a recording or a replay", stop),
    command("replay NAME", "plays a recording", replay),
    command("timedemo NAME [N] [options]", "times a recording", timedemo),
    command("host serial/lan PLAYERS coop/deathmatch [OPTION...]", "waits for players", host),
    command("join serial/lan [ADDRESS]", "joins a host", join),
    command("say WORDS...", "chats", |shell, args| done(shell.command_netgame("say", args.words))),
    command("leave", "leaves the others", |shell, _| done(shell.command_netgame("leave", &[]))),
    command("players", "gives each player's X Y", players),
    command("frags", "gives each player's frags", frags),
    command("edit [NAME]", "opens the editor", edit),
    command("sound [NAME X Y]", "names the cards, or plays a sound", sound),
    command("music NAME/off", "plays a tune", music),
    command("checksum", "gives the world's checksum", checksum),
    command("where", "gives the player's X Y Z ANGLE", locate),
    command("health", "gives health and armour", health),
    command("screen", "says what shows", screen),
    command("frame", "gives the picture's CRC-32", frame),
    command("memory", "gives free and peak heap bytes", memory),
    command("help", "lists the commands", help),
];

/// Runs a command, and gives the lines of its answer.
pub(super) fn answer(shell: &mut Shell, line: CommandLine) -> Vec<String> {
    shell.end_melt();
    let mut lines = Vec::new();
    let verdict = match line.and_then(|line| run(shell, &line, &mut lines)) {
        Ok(words) if words.is_empty() => "ok".into(),
        Ok(mut words) => {
            words.insert_str(0, "ok ");
            words
        }
        Err(problem) => format!("error: {problem}"),
    };
    shell.end_melt();
    lines.push(verdict);
    lines
}

fn run(shell: &mut Shell, line: &str, lines: &mut Vec<String>) -> Answer {
    let words: Vec<_> = split(line)?;
    let (name, words) = words.split_first().ok_or("there is no command")?;
    let command = COMMANDS
        .iter()
        .find(|command| command.usage.split(' ').take(1).any(|own| own.eq_ignore_ascii_case(name)))
        .ok_or_else(|| format!("there is no command called {name}: try help"))?;
    let is_named =
        |names: &[&'static str]| names.iter().copied().find(|it| it.eq_ignore_ascii_case(name));
    let wanted = command.usage.split(' ').count() - 1;
    let least = command.usage.split(' ').take_while(|word| !word.starts_with('[')).count() - 1;
    if words.len() < least || words.len() > wanted && !command.usage.contains("...") {
        return Err(format!("usage: {}", command.usage));
    }
    let is_shared = shell.game.is_shared;
    if is_shared && is_named(&FOR_ONE_PLAYER).is_some() {
        return Err("not in a multiplayer game: try leave".into());
    }
    let is_open = shell.netgame_stage() != Stage::Over;
    match is_named(&FOR_ALL_PLAYERS) {
        Some(name) if is_shared || is_open && name == "record" => {
            done(shell.command_netgame(name, words))
        }
        _ => (command.run)(shell, Arguments { words, lines }),
    }
}

fn drives(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    for drive in shell.drives() {
        let size = drive.megabytes.map_or("floppy".into(), |size| format!("{size} MB"));
        let role = if drive.is_boot { " boot" } else { "" };
        args.lines.push(format!("drive {}: {size}{role}", drive.letter));
    }
    Ok(String::new())
}

fn files(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let files = shell.playable_files(args.words.first().unwrap_or(&""))?;
    let lines = files.iter().map(|it| format!("{} \"{}\"", it.kind.name(), it.path));
    let mut lines = collect(lines).map_err(|cause| cause.to_string())?;
    // For the verdict.
    lines.checked_reserve_exact(1).map_err(|cause| cause.to_string())?;
    *args.lines = lines;
    Ok(String::new())
}

fn open(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.open_files(args.words))
}

fn maps(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let maps = shell.maps();
    let (mut words, bytes) = (String::new(), maps.iter().map(|map| map.len() + 1).sum::<usize>());
    words.checked_reserve_exact(bytes + "ok ".len()).map_err(|cause| cause.to_string())?;
    words.extend(maps.iter().flat_map(|map| [map, " "]));
    words.pop();
    Ok(words)
}

fn map(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.load_map(args.words[0]))
}

fn edit(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.edit(args.words.first().copied()))
}

fn skill(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    if let Some(word) = args.words.first() {
        *shell.skill_mut() = Skill::ALL[number(word, 1, Skill::ALL.len() as i32)? as usize - 1];
    }
    Ok(format!("{}", *shell.skill_mut() as u8))
}

fn rules(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    match args.words.first() {
        Some(word) => done(shell.set_rules(rules_named(word).ok_or(format!("give {RULES}"))?)),
        None => Ok(shell.rule_choice()?.map_or("those of a text map".into(), |it| it.to_string())),
    }
}

fn exit(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.exit_map(match args.words.first() {
        None => Exit::Normal,
        Some(word) if word.eq_ignore_ascii_case("secret") => Exit::Secret,
        Some(_) => return Err("usage: exit [secret]".into()),
    }))
}

fn renderer(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.choose_renderer(renderer_named(args.words[0])?))
}

fn size(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let (least, most) = VIEW_SIZES.into_inner();
    shell.view_options_mut().view_size = number(args.words[0], least.into(), most.into())? as u8;
    Ok(String::new())
}

fn detail(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    shell.view_options_mut().low_detail = is_second(args.words[0], ["high", "low"])?;
    Ok(String::new())
}

fn rate(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    shell.view_options_mut().shows_rate = !is_second(args.words[0], ["on", "off"])?;
    Ok(String::new())
}

fn hold(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    if let Some(word) = args.words.first() {
        let is_off = word.eq_ignore_ascii_case("off");
        let rate = if is_off { 0 } else { number(word, 1, MAX_RATE.into())? };
        shell.view_options_mut().held_rate = NonZero::new(rate as u8);
    }
    let view = shell.services().display.governor.view(shell.settings.options.view);
    Ok(format!("size {} detail {}", view.view_size, if view.low_detail { "low" } else { "high" }))
}

fn crawl(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.set_crawling(is_second(args.words[0], ["off", "on"])?))
}

fn counters(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.show_counters(!is_second(args.words[0], ["on", "off"])?))
}

fn count(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let it = shell.count_view()?;
    Ok(format!(
        "{} steps {} considered {} drawn {} solid {} masked {} view",
        it.steps,
        it.walls_considered,
        it.walls_drawn,
        it.solid_pixels,
        it.masked_pixels,
        it.view_pixels
    ))
}

fn xray(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.set_xray(args.words[0].parse()?))
}

fn slow(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let step = args.words.first().map(|word| number(word, 1, i32::MAX)).transpose()?;
    Ok(shell.slow_motion(step.map(i32::unsigned_abs))?.to_string())
}

fn lesson(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let step = args.words.get(1).map_or(Ok(1), |word| number(word, 1, i32::MAX))?;
    done(shell.open_lessons(args.words.first().map(|&name| (name, step as usize))))
}

fn video(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(format!("{} bytes", shell.services().progress.bytes_shown()))
}

fn view(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let at = point(args.words[0], args.words[1])?;
    done(shell.view(at, Angle::degrees(number(args.words[2], i32::MIN, i32::MAX)?)))
}

/// Takes off a last word `options`, which asks for the player's size and detail.
fn without_options<'a>(words: &'a [&'a str]) -> (&'a [&'a str], bool) {
    match words {
        [rest @ .., _, last] if last.eq_ignore_ascii_case("options") => {
            (&words[..=rest.len()], true)
        }
        _ => (words, false),
    }
}

fn spin(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let frames = number(args.words[0], 1, MAX_SPIN)?;
    let ([_], uses_options) = without_options(args.words) else {
        return Err("usage: spin N [options]".into());
    };
    let Timing { frames, millis } = shell.spin(frames.unsigned_abs(), uses_options)?;
    Ok(format!("{frames} frames {millis} ms"))
}

fn play(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    done(shell.play())
}

fn step(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let (tics, mut actions) = (number(args.words[0], 0, MAX_STEP)?, Vec::new());
    for word in &args.words[1..] {
        actions.push(Action::named(word).ok_or_else(|| {
            let problem = format!("there is no action called {word}: try");
            Action::all().fold(problem, |words, action| words + " " + &action.word())
        })?);
    }
    done(stepping::step(shell, tics.unsigned_abs(), &actions))
}

fn save(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.save(SaveSlot::named(args.words[0])?))
}

fn load(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.load(SaveSlot::named(args.words[0])?))
}

fn record(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.record(args.words[0]))
}

fn stop(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(shell.stop()?.map(|tics| format!("{tics} tics")).unwrap_or_default())
}

fn replay(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.replay(args.words[0]))
}

fn timedemo(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    let (tics_per_frame, uses_options) = match without_options(args.words) {
        ([_], uses_options) => (1, uses_options),
        ([_, tics], uses_options) => (number(tics, 1, MAX_SPIN)?, uses_options),
        _ => return Err("usage: timedemo NAME [N] [options]".into()),
    };
    let (Timing { frames, millis }, checksum) =
        shell.timedemo(args.words[0], tics_per_frame.unsigned_abs(), uses_options)?;
    Ok(format!("{frames} frames {millis} ms checksum {checksum:08x}"))
}

fn host(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.load_netgame().and_then(|()| shell.command_netgame("host", args.words)))
}

fn join(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.load_netgame().and_then(|()| shell.command_netgame("join", args.words)))
}

/// Those who have left are left out.
fn players(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let world = shell.world()?;
    let is_present = |id| world.standing(id).is_none_or(|it| !it.has_left);
    let places =
        world.players().filter(|it| is_present(it.0)).map(|it| world.actors()[it.1.body].at);
    Ok(joined(&mut places.flat_map(|at| [at.x.round(), at.y.round()])))
}

fn frags(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let present = shell.world()?.standings().filter(|it| !it.1.has_left);
    Ok(joined(&mut present.map(|it| it.1.frags.into())))
}

fn joined(numbers: &mut dyn Iterator<Item = i32>) -> String {
    numbers.fold(String::new(), |words, it| format!("{words} {it}")).trim_ascii_start().into()
}

fn sound(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    match *args.words {
        [] => Ok(shell.describe_sound()),
        [name] => done(shell.play_sound(name, None)),
        [name, x, y] => done(shell.play_sound(name, Some(point(x, y)?))),
        _ => Err("a place is both X and Y".into()),
    }
}

fn music(shell: &mut Shell, args: Arguments<'_>) -> Answer {
    done(shell.play_music(Some(args.words[0]).filter(|word| !word.eq_ignore_ascii_case("off"))))
}

fn checksum(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(format!("{:08x}", shell.world()?.checksum()))
}

fn locate(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let player = shell.world()?.player();
    let [x, y, z] = [player.at.x, player.at.y, player.z].map(Fixed::round);
    Ok(format!("{x} {y} {z} {}", player.angle.to_degrees()))
}

fn health(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    let world = shell.world()?;
    Ok(format!("{} health {} armour", world.player().health.max(0), world.inventory().armour))
}

fn screen(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(shell.describe_screen())
}

fn frame(shell: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(format!("{:08x}", CRC_32.checksum(shell.frame().bytes())))
}

fn memory(_: &mut Shell, _: Arguments<'_>) -> Answer {
    Ok(format!("{} free {} peak", free_bytes(), peak_bytes()))
}

fn help(_: &mut Shell, args: Arguments<'_>) -> Answer {
    let describe = |command: &ConsoleCommand| format!("{:17}  {}", command.usage, command.summary);
    args.lines.extend(COMMANDS.iter().map(describe));
    Ok(String::new())
}

/// A bare `ok`, if it worked.
fn done(outcome: Result<(), String>) -> Answer {
    outcome.map(|()| String::new())
}

fn point(x: &str, y: &str) -> Result<Point, String> {
    let coordinate = |word| number(word, i16::MIN.into(), i16::MAX.into());
    Ok(Point::int(coordinate(x)?, coordinate(y)?))
}
