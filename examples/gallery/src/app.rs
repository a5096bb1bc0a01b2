//! The interactive loop: input, stepping and drawing.

use glam::Vec2;
use macroquad::prelude::{
    BLACK, KeyCode, MouseButton, WHITE, draw_circle, get_frame_time, is_key_pressed, is_mouse_button_down,
    is_mouse_button_pressed, mouse_position, mouse_wheel, next_frame,
};
use sinew::ffi::{SINEW_LINES_ALL, SinewSolverDef};

use crate::catalog::Exhibit;
use crate::grab::Grab;
use crate::options::Options;
use crate::render::Renderer;
use crate::show::Show;
use crate::{panel, screenshot};

/// What a key or the panel asks for.
#[derive(Clone, Copy)]
pub enum Command {
    Open(usize),
    Previous,
    Next,
    Pause,
    Step,
    Restart,
    SetWorkers(u32),
    /// Flips `SINEW_LINES_*` bits.
    FlipLines(u32),
    ToggleLines,
    Screenshot,
    TogglePanel,
    Quit,
}

const KEYS: [(KeyCode, Command); 9] = [
    (KeyCode::Up, Command::Previous),
    (KeyCode::Down, Command::Next),
    (KeyCode::Space, Command::Pause),
    (KeyCode::N, Command::Step),
    (KeyCode::R, Command::Restart),
    (KeyCode::L, Command::ToggleLines),
    (KeyCode::S, Command::Screenshot),
    (KeyCode::H, Command::TogglePanel),
    (KeyCode::Escape, Command::Quit),
];

pub struct App<'a> {
    pub exhibits: &'a [Exhibit],
    pub current: usize,
    pub show: Show,
    pub paused: bool,
    pub workers: u32,
    /// `SINEW_LINES_*` bits.
    pub lines: u32,
    /// The outcome of the last thing that the user tried.
    pub notice: String,
    panel_shown: bool,
    /// Where the mouse last was, while it drags the camera.
    camera_drag: Option<Vec2>,
}

pub async fn run(exhibits: &[Exhibit], first: usize, options: &Options) {
    let renderer = Renderer::new();
    panel::set_style();
    let mut app = App {
        exhibits,
        current: first,
        show: Show::new(&exhibits[first], options.workers),
        paused: false,
        workers: options.workers,
        lines: options.lines.unwrap_or(0),
        notice: String::new(),
        panel_shown: true,
        camera_drag: None,
    };
    loop {
        let mut commands: Vec<_> =
            KEYS.iter().filter(|(key, _)| is_key_pressed(*key)).map(|&(_, command)| command).collect();
        egui_macroquad::ui(|context| {
            if app.panel_shown {
                panel::lay_out(context, &app, &mut commands);
            }
        });
        let mut wants_screenshot = false;
        for command in commands {
            match command {
                Command::Open(index) => app.open(index),
                Command::Previous => app.open((app.current + exhibits.len() - 1) % exhibits.len()),
                Command::Next => app.open((app.current + 1) % exhibits.len()),
                Command::Pause => app.paused = !app.paused,
                Command::Step => {
                    app.paused = true;
                    app.show.player.step();
                }
                Command::Restart => {
                    let view = app.show.camera.view;
                    app.open(app.current);
                    app.show.camera.view = view;
                }
                Command::SetWorkers(worker_count) => {
                    let solver = &app.show.player.scene.solver;
                    solver.set_def(SinewSolverDef { worker_count, ..solver.def() });
                    app.workers = worker_count;
                }
                Command::FlipLines(bits) => app.lines ^= bits,
                Command::ToggleLines => app.lines = if app.lines == 0 { SINEW_LINES_ALL } else { 0 },
                Command::Screenshot => wants_screenshot = true,
                Command::TogglePanel => app.panel_shown = !app.panel_shown,
                Command::Quit => return,
            }
        }
        app.show.camera.margin = if app.panel_shown { panel::WIDTH } else { 0.0 };
        app.follow_mouse();
        app.show.player.timings.frame.add(1e3 * get_frame_time());
        if !app.paused {
            app.show.player.play(get_frame_time());
        }
        app.show.draw(&renderer, app.lines);
        if wants_screenshot {
            let saved = screenshot::save(&options.out, &exhibits[app.current].name);
            app.notice = saved.map_or_else(|error| error, |path| format!("Saved {}", path.display()));
        }
        app.mark_grab();
        egui_macroquad::draw();
        next_frame().await;
    }
}

impl App<'_> {
    fn open(&mut self, index: usize) {
        self.current = index;
        self.show = Show::new(&self.exhibits[index], self.workers);
        self.notice.clear();
    }

    fn follow_mouse(&mut self) {
        const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
        let Show { player, camera, .. } = &mut self.show;
        let mouse = Vec2::from(mouse_position());
        if mouse.x > camera.margin {
            // Platforms disagree on the size of a notch.
            camera.zoom(mouse_wheel().1.clamp(-1.0, 1.0));
            if is_mouse_button_pressed(MouseButton::Left) {
                player.grab = Grab::new(&player.scene, camera, mouse);
            }
            if player.grab.is_none() && BUTTONS.into_iter().any(is_mouse_button_pressed) {
                self.camera_drag = Some(mouse);
            }
        }
        if !BUTTONS.into_iter().any(is_mouse_button_down) {
            self.camera_drag = None;
        }
        if let Some(last) = &mut self.camera_drag {
            let moved = mouse - std::mem::replace(last, mouse);
            if is_mouse_button_down(MouseButton::Middle) { camera.pan(moved) } else { camera.orbit(moved) }
        }
        match &mut player.grab {
            Some(grab) if is_mouse_button_down(MouseButton::Left) => grab.aim(camera, mouse),
            grab => *grab = None,
        }
    }

    fn mark_grab(&self) {
        if let Some(grab) = &self.show.player.grab {
            let (point, _) = self.show.camera.projector()(grab.position);
            draw_circle(point.x, point.y, 7.0, BLACK);
            draw_circle(point.x, point.y, 5.0, WHITE);
        }
    }
}
