//! The places from which frames are measured.

use std::path::PathBuf;

use crate::harness::Workspace;

pub struct Scene {
    pub name: &'static str,
    pub map: &'static str,
    /// X, Y and the angle before the first frame.
    pub at: [i32; 3],
    /// Each turns 1/64 of a circle further left.
    pub frames: u32,
}

impl Scene {
    /// A whole turn on the spot.
    pub const fn turn(name: &'static str, map: &'static str, at: [i32; 3]) -> Self {
        Self { name, map, at, frames: 64 }
    }

    /// One frame of the maze, which a wall fills from 24 units away.
    const fn near_wall(name: &'static str, map: &'static str) -> Self {
        Self { name, map, at: [928, 152, 264], frames: 1 }
    }

    /// One frame down the length of the maze's great hall.
    const fn long_view(name: &'static str, map: &'static str) -> Self {
        Self { name, map, at: [928, 200, 84], frames: 1 }
    }
}

/// The maze with plain colours for its floors and ceilings.
pub const FLAT_MAZE: &str = "FLAT";
pub const TEXTURED_MAZE: &str = "MAZE";

pub const BUILT_IN: &[Scene] = &[
    Scene::turn("court-start", "COURT", [56, 112, 96]),
    Scene::turn("court-gallery", "COURT", [0, 1040, 70]),
    Scene::turn("maze-turn", TEXTURED_MAZE, [928, 480, 90]),
    Scene::long_view("maze-hall", TEXTURED_MAZE),
    Scene::near_wall("maze-wall", TEXTURED_MAZE),
    Scene::turn("flat-turn", FLAT_MAZE, [928, 480, 90]),
    Scene::long_view("flat-hall", FLAT_MAZE),
    Scene::near_wall("flat-wall", FLAT_MAZE),
];

/// In `freedoom1.wad`.
pub const FREEDOOM: &[Scene] = &[
    Scene::turn("freedoom-e1m1", "E1M1", [-416, 256, 0]),
    Scene::turn("freedoom-e1m6", "E1M6", [-1048, -384, 315]),
    Scene::turn("freedoom-e4m6", "E4M6", [-584, 2960, 45]),
];

/// A disk with the maps of [`BUILT_IN`].
pub fn built_in_image(folder: &Workspace) -> PathBuf {
    let maze = include_str!("../../maps/levels/maze.txt");
    folder.write("flat.txt", maze.lines().map(with_plain_planes).collect::<Vec<_>>().join("\n"));
    folder.image(&["flat.txt"])
}

fn with_plain_planes(line: &str) -> String {
    let is_plane = |word: &str| word.starts_with("floor=") || word.starts_with("ceiling=");
    match line.split_once(' ') {
        Some(("floor", _)) => "floor #707070".into(),
        Some(("ceiling", _)) => "ceiling #383838".into(),
        _ => line.split(' ').filter(|word| !is_plane(word)).collect::<Vec<_>>().join(" "),
    }
}
