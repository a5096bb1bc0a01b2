//! What hosts do beside stepping, each timed through the C ABI at default settings but for sleep.

use std::time::Instant;

use glam::{Quat, Vec3};
use sinew::ffi::*;
use sinew_scenes::host::{Actor, Blueprint, Body, Solver, at};
use sinew_scenes::spec::DT;
use sinew_scenes::{Mesh, Obstacle, Shape};

use crate::heap::live_bytes;

pub fn microseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e6, result)
}

pub fn print(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!("| {name:<58} | {:9.1} | {:9.1} |", times[times.len() / 2], times[times.len() - 1]);
}

pub fn time<T>(name: &str, repeats: usize, mut work: impl FnMut() -> T) {
    print(name, (0..repeats).map(|_| microseconds(&mut work).0).collect());
}

pub fn sleepless() -> SinewSolverDef {
    SinewSolverDef { sleep_speed: 0.0, ..SinewSolverDef::default() }
}

fn sheet(side: u32) -> Mesh {
    Mesh::irregular_grid(side, side, side as f32 / 32.0, side as f32 / 32.0, 7)
}

pub fn cloth(side: u32) -> Blueprint {
    Blueprint::cloth(&sheet(side), SinewClothDef::default())
}

pub fn top_row(actor: Actor) -> Vec<u32> {
    let top = actor.positions().iter().fold(f32::MAX, |top, position| top.min(position.z));
    actor.select(|position| position.z == top)
}

pub fn run() {
    println!("| Operation | Median µs | Slowest µs |\n|---|---|---|");
    [7, 100, 316].into_iter().for_each(one_cloth);
    churn();
    capes();
    [4, 1000, 10_000].into_iter().for_each(colliders);

    let (mesh, before) = (sheet(256), live_bytes());
    let (solver, blueprint) = (Solver::new(sleepless()), Blueprint::cloth(&mesh, SinewClothDef::default()));
    let actor = solver.add(&blueprint, Vec3::Y);
    solver.add_collider(SinewColliderDef::default());
    actor.attach(&top_row(actor), Body::default());
    solver.step(DT);
    solver.view::<Vec3>(SINEW_CHANNEL_POSITION);
    let bytes = (live_bytes() - before) / mesh.positions.len();
    println!(
        "\nAn attached, viewed cloth of 65,536 particles holds {bytes} bytes for each, its blueprint included."
    );
}

fn one_cloth(side: u32) {
    let (mesh, count) = (sheet(side), side * side);
    let soup = mesh.soup();
    time(&format!("Build a cloth of {count} vertices"), 9, || {
        Blueprint::cloth(&mesh, SinewClothDef::default())
    });
    time("  the same as triangle soup", 9, || Blueprint::cloth(&soup, SinewClothDef::default()));
    let solver = Solver::new(sleepless());
    let actor = solver.add(&cloth(side), Vec3::ZERO);
    let row = top_row(actor);
    let attachings = (0..9).map(|_| {
        let (time, attachment) = microseconds(|| {
            let attachment = actor.attach(&row, Body::default());
            // SAFETY: a null array only asks for the count.
            unsafe {
                sinew_actor_read_constraints(
                    actor.0,
                    SINEW_CONSTRAINT_TETHER,
                    std::ptr::null_mut(),
                    0,
                    &mut 0,
                )
            };
            attachment
        });
        attachment.destroy();
        solver.step(DT);
        time
    });
    print("  attach it and make its tethers", attachings.collect());
    let attachment = actor.attach(&row, Body::default());
    solver.step(DT);
    time("  step it", 60, || solver.step(DT));
    let forces = (0..20).map(|_| (solver.step(DT), microseconds(|| attachment.force()).0).1);
    print("  read its attachment's force", forces.collect());
    let mut out = vec![Vec3::ZERO; count as usize];
    time("  read its positions", 60, || actor.read_into(SINEW_CHANNEL_POSITION, &mut out));
    time("  write its forces", 60, || actor.write(SINEW_CHANNEL_FORCE, 0, &out));
    let def = SinewDrawDef { blend: 0.5, x_axis: Vec3::NEG_X.into(), ..SinewDrawDef::default() };
    time("  draw its vertices, blended and transformed", 60, || {
        actor.draw_into(SINEW_DRAW_VERTICES, def, &mut out)
    });
    time("  draw its normals, likewise", 60, || actor.draw_into(SINEW_DRAW_NORMALS, def, &mut out));
}

/// Actors of 256 particles coming and going among 100,000 particles.
fn churn() {
    let (solver, blueprint) = (Solver::new(sleepless()), cloth(16));
    let row = top_row(Solver::add(&solver, &blueprint, Vec3::ZERO));
    let mut actors: Vec<Actor> = (0..390).map(|i| solver.add(&blueprint, Vec3::X * (i + 1) as f32)).collect();
    actors.iter().for_each(|actor| actor.pin(&row));
    solver.step(DT);
    time("Step 391 cloths of 256 particles", 40, || solver.step(DT));
    let (mut adds, mut steps) = (Vec::new(), Vec::new());
    for i in 1..=40 {
        let (time, actor) = microseconds(|| solver.add(&blueprint, Vec3::NEG_X * i as f32));
        actor.pin(&row);
        actors.push(actor);
        adds.push(time);
        steps.push(microseconds(|| solver.step(DT)).0 * 391.0 / (actors.len() + 1) as f64);
    }
    print("  add one more", adds);
    print("  the step after that, scaled to 391", steps);
    let removals =
        (0..40).map(|i| (microseconds(|| actors.swap_remove(i * 7).destroy()).0, solver.step(DT)).0);
    print("  remove one", removals.collect());
}

/// A whole frame of 256 capes, each attached to a moving body that carries a capsule.
fn capes() {
    let (solver, blueprint) = (Solver::new(sleepless()), cloth(16));
    let torso = Obstacle {
        shape: Shape::Capsule { radius: 0.1, half_height: 0.2 },
        position: Vec3::Y * -0.3,
        rotation: Quat::IDENTITY,
    };
    let wearers = (0..256).map(|i| {
        let (actor, body) =
            (solver.add(&blueprint, Vec3::X * i as f32), solver.add_body(at(Vec3::X * i as f32)));
        actor.attach(&top_row(actor), body);
        solver.add_collider(SinewColliderDef { body: body.0, ..torso.as_sinew() });
        (actor, body)
    });
    let (wearers, mut frame, mut out): (Vec<_>, _, _) = (wearers.collect(), 0.0, [Vec3::ZERO; 256]);
    solver.step(DT);
    time("Move, step and draw 256 capes on bodies", 120, || {
        frame += 1.0;
        (0..)
            .zip(&wearers)
            .for_each(|(i, (_, body))| body.move_to(at(Vec3::new(i as f32, 0.0, -0.02 * frame))));
        solver.step(DT);
        wearers
            .iter()
            .for_each(|(actor, _)| actor.draw_into(SINEW_DRAW_VERTICES, SinewDrawDef::default(), &mut out));
    });
}

/// One small cloth on four spheres, among `count`.
fn colliders(count: u32) {
    let solver = Solver::new(sleepless());
    let actor = solver.add(&cloth(16), Vec3::ZERO);
    actor.pin(&top_row(actor));
    for i in 0..count {
        let near = Vec3::new(0.1 * i as f32 - 0.15, -0.15, 0.1);
        let position = if i < 4 {
            near
        } else {
            Vec3::new((i % 32) as f32 - 15.5, (i / 1024) as f32 - 2.0, (i / 32 % 32) as f32 + 1.5)
        };
        solver.add_collider(
            Obstacle { shape: Shape::Sphere { radius: 0.1 }, position, rotation: Quat::IDENTITY }.as_sinew(),
        );
    }
    time(&format!("Step a cloth of 256 that touches 4 of {count} colliders"), 300, || solver.step(DT));
}
