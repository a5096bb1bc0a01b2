//! Contact, trigger and fault events.

use sinew_scenes::host::at;

use super::*;

fn collect(solver: &Solver, frames: u32) -> Vec<SinewEvent> {
    (0..frames).flat_map(|_| (solver.step(1.0 / 60.0), solver.events()).1).collect()
}

fn kinds(events: &[SinewEvent]) -> Vec<u32> {
    events.iter().map(|event| event.kind).collect()
}

#[test]
fn a_landing_begins_one_contact_which_lasts_through_sleep_until_they_part() {
    for (actor_flags, flags) in [(SINEW_ACTOR_REPORT_CONTACTS, 0), (0, SINEW_COLLIDER_REPORT_CONTACTS)] {
        let solver = Solver::new(undamped());
        let floor = solver.add_collider(SinewColliderDef { flags, user_id: 7, ..Default::default() });
        let def = SinewActorDef {
            flags: actor_flags,
            user_id: 8,
            pose: at(Vec3::new(3.0, 1.01, 0.0)),
            ..Default::default()
        };
        let pebble = solver.add_with(&pebble(), def);
        let [event] = collect(&solver, 120)[..] else { panic!("not one event") };
        assert_eq!(
            (event.kind, event.actor, event.collider, event.particle),
            (SINEW_EVENT_CONTACT_BEGIN, pebble.0, floor, 0)
        );
        assert_eq!(
            (event.user_id, event.other_user_id, event.normal, pebble.info().asleep),
            (8, 7, Vec3::Y.into(), 1)
        );
        assert!(Vec3::from(event.point).distance(Vec3::X * 3.0) < 1e-5);
        assert_near(event.impulse.y, (2.0 * G).sqrt(), 0.04);

        pebble.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::Y]);
        assert_eq!(kinds(&collect(&solver, 60)), [SINEW_EVENT_CONTACT_END, SINEW_EVENT_CONTACT_BEGIN]);
        pebble.destroy();
        let [event] = collect(&solver, 1)[..] else { panic!("not one event") };
        assert_eq!(
            (event.kind, event.actor, event.user_id, event.other_user_id),
            (SINEW_EVENT_CONTACT_END, pebble.0, 8, 7)
        );
        solver.step(0.0);
        assert!(solver.events().is_empty());
    }
}

#[test]
fn two_actors_that_hit_make_one_event_for_the_one_that_asked() {
    for (asking, speaker) in [([0, 0], None), ([0, 1], Some(1)), ([1, 1], Some(0))] {
        let solver = Solver::new(weightless());
        let pair = [0, 1].map(|i| {
            let flags = SINEW_ACTOR_COLLIDE_WITH_ACTORS | (asking[i] * SINEW_ACTOR_REPORT_CONTACTS);
            solver.add_with(
                &pebble(),
                SinewActorDef { flags, pose: at(Vec3::X * i as f32 * 0.5), ..Default::default() },
            )
        });
        pair[0].write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 4.0]);
        let begun: Vec<_> = collect(&solver, 20)
            .into_iter()
            .filter(|event| event.kind == SINEW_EVENT_CONTACT_BEGIN)
            .collect();
        assert_eq!(begun.len(), speaker.iter().len());
        for (event, i) in begun.iter().zip(speaker) {
            let toward = Vec3::X * (2.0 * i as f32 - 1.0);
            assert_eq!(
                (event.actor, event.other_actor, event.normal),
                (pair[i].0, pair[1 - i].0, toward.into())
            );
            assert!(
                Vec3::from(event.impulse).distance(toward * 2.0) < 1e-3
                    && (event.point.x - 0.49).abs() < 0.005
            );
        }
    }
}

#[test]
fn cloth_falls_through_a_trigger_over_the_floor_as_if_it_were_not_there() {
    let run = |triggers: bool| {
        let solver = Solver::new(defaults());
        solver.add_collider(SinewColliderDef::default());
        for (height, half, user_id) in [(0.0, 0.3, 1), (1.0, 0.001, 2)].into_iter().filter(|_| triggers) {
            let def = SinewColliderDef {
                pose: at(Vec3::Y * height),
                flags: SINEW_COLLIDER_TRIGGER,
                user_id,
                ..cuboid(Vec3::new(2.0, half, 2.0))
            };
            solver.add_collider(def);
        }
        let cloth = solver.add(&sheet(10), Vec3::Y * 2.0);
        let events: Vec<_> =
            collect(&solver, 120).iter().map(|event| (event.kind, event.other_user_id)).collect();
        (cloth.positions(), events)
    };
    let (with, without) = (run(true), run(false));
    assert_eq!(with.0, without.0);
    assert_eq!(
        with.1,
        [(SINEW_EVENT_TRIGGER_BEGIN, 2), (SINEW_EVENT_TRIGGER_END, 2), (SINEW_EVENT_TRIGGER_BEGIN, 1)]
    );
}

#[test]
fn a_trigger_that_moves_over_a_sleeper_finds_it_and_lets_it_sleep() {
    let solver = Solver::new(weightless());
    let (pebble, body) = (solver.add(&pebble(), Vec3::ZERO), solver.add_body(at(Vec3::X * 5.0)));
    let hull = sinew_scenes::host::Geometry::of(SINEW_GEOMETRY_HULL, &Mesh::cube(1.0));
    let trigger = solver.add_collider(SinewColliderDef {
        body: body.0,
        flags: SINEW_COLLIDER_TRIGGER,
        ..hull.collider()
    });
    solver.run(1.0, 60.0);
    body.move_to(at(Vec3::ZERO));
    assert_eq!(kinds(&collect(&solver, 5)), [SINEW_EVENT_TRIGGER_BEGIN]);
    body.teleport(at(Vec3::X * 5.0));
    assert_eq!(kinds(&collect(&solver, 5)), [SINEW_EVENT_TRIGGER_END]);
    body.move_to(at(Vec3::X * -5.0));
    assert_eq!(kinds(&collect(&solver, 5)), [SINEW_EVENT_TRIGGER_BEGIN, SINEW_EVENT_TRIGGER_END]);
    body.teleport(at(Vec3::ZERO));
    solver.step(1.0 / 60.0);
    assert_eq!(sinew_collider_destroy(trigger), SINEW_OK);
    assert_eq!((kinds(&collect(&solver, 1)), pebble.info().asleep), (vec![SINEW_EVENT_TRIGGER_END], 1));
}

#[test]
fn an_actor_that_goes_non_finite_is_reported_and_spares_what_it_is_stitched_to() {
    let solver = Solver::new(weightless());
    let light = Blueprint::custom(&[Vec3::ZERO], &[1e12], &[], 0.01);
    let (doomed, other) = (solver.add(&light, Vec3::ZERO), solver.add(&pebble(), Vec3::ZERO));
    doomed.stitch(other, &[[0, 0]], Default::default());
    doomed.write(SINEW_CHANNEL_FORCE, 0, &[Vec3::MAX]);
    let [event] = collect(&solver, 3)[..] else { panic!("not one event") };
    assert_eq!((event.kind, event.actor, other.info().enabled), (SINEW_EVENT_FAULT, doomed.0, 1));
}
