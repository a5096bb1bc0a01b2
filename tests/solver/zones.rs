//! Force zones.

use glam::Quat;
use sinew_scenes::host::{at, pose};

use super::*;

fn zoned(zone: SinewZone) -> SinewColliderDef {
    SinewColliderDef {
        shape: SINEW_SHAPE_SPHERE,
        radius: 10.0,
        flags: SINEW_COLLIDER_ZONE,
        zone,
        ..Default::default()
    }
}

/// Of a pebble at rest.
fn acceleration(def: SinewColliderDef, place: Vec3) -> Vec3 {
    let solver = Solver::new(weightless());
    solver.add_collider(def);
    let pebble = solver.add(&pebble(), place);
    solver.step(0.001);
    pebble.velocities()[0] * 1000.0
}

#[test]
fn each_force_has_its_direction_and_fades_toward_the_surface() {
    let zone = SinewZone::default();
    let turned = pose(Vec3::X * 20.0, Quat::from_rotation_z(0.5 * PI));
    let cases = [
        (
            SinewColliderDef {
                pose: turned,
                ..zoned(SinewZone { acceleration: (Vec3::X * 3.0).into(), ..zone })
            },
            Vec3::X * 21.0,
            Vec3::Y * 3.0,
        ),
        (zoned(SinewZone { radial: -5.0, ..zone }), Vec3::new(3.0, 4.0, 0.0), Vec3::new(-3.0, -4.0, 0.0)),
        (zoned(SinewZone { radial: -5.0, ..zone }), Vec3::ZERO, Vec3::ZERO),
        (zoned(SinewZone { vortex: 2.0, ..zone }), Vec3::new(0.0, 4.0, 3.0), Vec3::X * 2.0),
        (zoned(SinewZone { radial: 8.0, falloff: 4.0, ..zone }), Vec3::Z * 9.0, Vec3::Z * 2.0),
        (zoned(SinewZone { radial: 8.0, ..zone }), Vec3::Z * 10.1, Vec3::ZERO),
        (
            SinewColliderDef {
                filter: SinewFilter { categories: 1, mask: 2 },
                ..zoned(SinewZone { radial: 8.0, ..zone })
            },
            Vec3::Z,
            Vec3::ZERO,
        ),
    ];
    for (def, place, expected) in cases {
        assert!(
            acceleration(def, place).distance(expected) < 1e-3,
            "{} at {place}",
            acceleration(def, place)
        );
    }
}

#[test]
fn wind_draws_a_particle_to_its_speed_at_any_rate_and_never_past_it() {
    for (rate, drag) in RATES.into_iter().flat_map(|rate| [(rate, 2.0), (rate, 1e6)]) {
        let solver = Solver::new(weightless());
        solver.add_collider(zoned(SinewZone { wind: (Vec3::X * 4.0).into(), drag, ..Default::default() }));
        let pebble = solver.add(&pebble(), Vec3::ZERO);
        solver.run(0.5, rate);
        assert_near(pebble.velocities()[0].x, 4.0 * (1.0 - (-0.5 * drag).exp()), 0.005);
    }
}

#[test]
fn a_zone_on_a_body_blows_only_while_it_covers_a_particle() {
    let solver = Solver::new(weightless());
    let fan = solver.add_body(at(Vec3::X * 50.0));
    solver.add_collider(SinewColliderDef {
        body: fan.0,
        ..zoned(SinewZone { acceleration: Vec3::Y.into(), ..Default::default() })
    });
    let pebble = solver.add(&pebble(), Vec3::ZERO);
    for (x, speed) in [(50.0, 0.0), (0.0, 1.0), (50.0, 1.0)] {
        fan.teleport(at(Vec3::X * x));
        solver.run(1.0, 60.0);
        assert_near(top_speed(pebble), speed, 1e-3);
    }
}

#[test]
fn an_attachment_reads_a_zones_force_on_all_the_particles_and_a_pinned_one_stays() {
    let solver = Solver::new(weightless());
    solver.add_collider(zoned(SinewZone { acceleration: (Vec3::X * 10.0).into(), ..Default::default() }));
    let (rope, pinned) =
        (solver.add(&chain(2, Vec3::X * 0.2, 0.0), Vec3::ZERO), solver.add(&pebble(), Vec3::Y));
    rope.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32; 3]);
    pinned.pin(&[0]);
    let attachment = rope.attach(&[0], Default::default());
    solver.run(0.4, 60.0);
    assert_near(attachment.force().x, -30.0, 0.01);
    assert_eq!(pinned.positions()[0], Vec3::Y);
}
