//! The scene list, the controls, the timings and the caption.

use egui_macroquad::egui::{
    Align, Align2, Area, Button, Color32, Context, FontId, Frame, Grid, Layout, RichText, ScrollArea,
    SidePanel, Slider, TextStyle, TopBottomPanel, Ui, Visuals,
};
use sinew::ffi::*;

use crate::app::{App, Command};
use crate::lines::KINDS;
use crate::player::{Player, RECENT_EVENTS};

/// In logical pixels.
pub const WIDTH: f32 = 260.0;

const PAPER: Color32 = Color32::from_rgb(0x1d, 0x22, 0x2b);
const INK: Color32 = Color32::from_rgb(0xe8, 0xeb, 0xf0);
const ACCENT: Color32 = Color32::from_rgb(0x14, 0x7d, 0x76);
const ALERT: Color32 = Color32::from_rgb(0xff, 0xc4, 0x5c);
const HELP: &str = "Drag: pull, or orbit     Middle drag: pan     Wheel: zoom     Up, Down: scene     \
                    Space: pause     N: step     R: restart     L: lines     S: screenshot     H: hide";

pub fn set_style() {
    egui_macroquad::cfg(|context| {
        context.all_styles_mut(|style| {
            style.visuals = Visuals { override_text_color: Some(INK), ..Visuals::dark() };
            style.visuals.selection.bg_fill = ACCENT;
            style.interaction.selectable_labels = false;
            style.spacing.scroll.floating = false;
            for (text, size) in
                [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 22.0)]
            {
                style.text_styles.insert(text, FontId::proportional(size));
            }
        });
    });
}

pub fn lay_out(context: &Context, app: &App, commands: &mut Vec<Command>) {
    // Keys belong to the viewer: a focused button would take Space as a click too.
    context.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    let frame = Frame::new().fill(PAPER).inner_margin(12);
    SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame).show(context, |ui| {
        ui.heading("Sinew gallery");
        TopBottomPanel::bottom("controls").frame(Frame::NONE).show_inside(ui, |ui| {
            ui.add_space(8.0);
            controls(ui, app, commands);
            ui.separator();
            figures(ui, app);
            ui.separator();
            events(ui, &app.show.player);
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| scene_list(ui, app, commands));
    });
    let card = frame.fill(PAPER.gamma_multiply(0.88)).corner_radius(6).inner_margin(8);
    let overlay =
        |name: &'static str, corner, y| Area::new(name.into()).anchor(corner, [12.0, y]).interactable(false);
    let text_width = context.available_rect().width() - 40.0;
    overlay("caption", Align2::LEFT_TOP, 12.0).constrain_to(context.available_rect()).show(context, |ui| {
        ui.set_max_width(text_width);
        card.show(ui, |ui| caption(ui, app));
    });
    overlay("help", Align2::LEFT_BOTTOM, -12.0).constrain_to(context.available_rect()).show(context, |ui| {
        ui.set_max_width(text_width);
        card.show(ui, |ui| ui.label(RichText::new(HELP).size(13.0)));
    });
}

fn scene_list(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    // The selection is scrolled to when it or the list's height changes, and not while the user scrolls away.
    let now = (app.current, ui.clip_rect().height() as u32);
    let before = ui.data_mut(|data| data.get_temp(ui.id()));
    ui.data_mut(|data| data.insert_temp(ui.id(), now));
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
        for (index, exhibit) in app.exhibits.iter().enumerate() {
            let row = ui.selectable_label(index == app.current, &exhibit.name);
            if index == app.current && before != Some(now) {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                commands.push(Command::Open(index));
            }
        }
    });
}

fn controls(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        let pause = if app.paused { "Play" } else { "Pause" };
        for (label, command) in
            [(pause, Command::Pause), ("Step", Command::Step), ("Restart", Command::Restart)]
        {
            if ui.add_sized([73.0, 24.0], Button::new(label)).clicked() {
                commands.push(command);
            }
        }
    });
    let mut workers = app.workers;
    let label = if workers == 0 { "Workers: automatic".into() } else { format!("Workers: {workers}") };
    let most = std::thread::available_parallelism().map_or(8, |cores| cores.get().clamp(8, 64) as u32);
    ui.add(Slider::new(&mut workers, 0..=most.max(app.workers)).show_value(false).text(label));
    if workers != app.workers {
        commands.push(Command::SetWorkers(workers));
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("Lines:");
        for (name, bit) in KINDS {
            if ui.add(Button::new(name).small().selected(app.lines & bit != 0)).clicked() {
                commands.push(Command::FlipLines(bit));
            }
        }
    });
}

fn figures(ui: &mut Ui, app: &App) {
    let player = &app.show.player;
    let (solver, timings) = (&player.scene.solver, &player.timings);
    let (info, stats) = (solver.info(), solver.stats());
    let simd = match info.simd {
        SINEW_SIMD_AVX512 => "AVX-512",
        SINEW_SIMD_AVX2 => "AVX2",
        _ => "4 lanes",
    };
    let speed = if app.paused { "paused".into() } else { format!("{:.2}× real time", timings.speed.get()) };
    let rows = [
        ("Solver step", format!("{:.2} ms", timings.solver.get())),
        ("Scene script", format!("{:.2} ms", timings.script.get())),
        ("Vertices", format!("{:.2} ms", timings.vertices.get())),
        ("Frame", format!("{:.1} ms", timings.frame.get())),
        ("Time", format!("{:.2} s", player.shown_time())),
        ("Speed", speed),
        ("Particles", info.active_particle_count.to_string()),
        ("Actors, colliders", format!("{}, {}", info.actor_count, info.collider_count)),
        ("Actors asleep", info.sleeping_actor_count.to_string()),
        ("Substeps", solver.def().substeps.to_string()),
        ("Threads used", format!("{}, {simd}", stats.worker_count)),
    ];
    Grid::new("figures").spacing([10.0, 1.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.label(RichText::new(name).color(INK.gamma_multiply(0.7)));
            ui.label(value);
            ui.end_row();
        }
    });
}

/// Always as many rows, so that the controls stay where they are.
fn events(ui: &mut Ui, player: &Player) {
    let describe = |(time, event): &(f32, SinewEvent)| {
        let what = match event.kind {
            SINEW_EVENT_CONTACT_BEGIN => "contact began",
            SINEW_EVENT_CONTACT_END => "contact ended",
            SINEW_EVENT_TRIGGER_BEGIN => "entered a trigger",
            SINEW_EVENT_TRIGGER_END => "left a trigger",
            SINEW_EVENT_BREAK => "broke free",
            _ => "went non-finite",
        };
        let actor = player.scene.actors.iter().take_while(|actor| actor.0 != event.actor).count();
        format!("{time:.2} s, actor {actor}: {what}")
    };
    for row in 0..RECENT_EVENTS {
        let blank = if row == 0 { "No events yet" } else { " " };
        ui.label(RichText::new(player.events.get(row).map_or(blank.into(), describe)).size(12.0));
    }
}

fn caption(ui: &mut Ui, app: &App) {
    ui.label(RichText::new(&app.exhibits[app.current].description).size(16.0));
    let faulted = app.show.player.scene.actors.iter().filter(|actor| actor.info().faulted != 0).count();
    if faulted > 0 {
        ui.colored_label(ALERT, format!("Actors that became non-finite and were disabled: {faulted}"));
    }
    if !app.notice.is_empty() {
        ui.colored_label(ALERT, &app.notice);
    }
}
