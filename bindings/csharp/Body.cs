using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Body
    {
        /// <inheritdoc cref="sinew_body_set_def"/>
        public void SetDef(BodyDef def) => sinew_body_set_def(this, &def).Check();

        /// <summary>Sets the pose that the body sweeps to during the next step.</summary>
        public void Move(RigidPose pose) { var body = this; sinew_bodies_move(&body, &pose, 1).Check(); }

        /// <summary>Puts the body at a pose at once, with no sweep.</summary>
        public void Teleport(RigidPose pose) { var body = this; sinew_bodies_teleport(&body, &pose, 1).Check(); }

        /// <summary>Gives the state of a body with mass at the next step's start, before that step's gravity.</summary>
        public void SetState(BodyState state) { var body = this; sinew_bodies_set_states(&body, &state, 1).Check(); }

        /// <summary>What particles did to the body in the last step; gravity is not in it.</summary>
        public Impulse GetImpulse()
        {
            var body = this;
            Impulse impulse;
            sinew_bodies_read_impulses(&body, &impulse, 1).Check();
            return impulse;
        }

        /// <inheritdoc cref="sinew_bodies_move"/>
        public static void Move(ReadOnlySpan<Body> bodies, ReadOnlySpan<RigidPose> poses)
        {
            var count = Results.SameLength(bodies.Length, poses.Length, nameof(poses));
            fixed (Body* b = bodies) fixed (RigidPose* p = poses) sinew_bodies_move(b, p, count).Check();
        }

        /// <inheritdoc cref="sinew_bodies_teleport"/>
        public static void Teleport(ReadOnlySpan<Body> bodies, ReadOnlySpan<RigidPose> poses)
        {
            var count = Results.SameLength(bodies.Length, poses.Length, nameof(poses));
            fixed (Body* b = bodies) fixed (RigidPose* p = poses) sinew_bodies_teleport(b, p, count).Check();
        }

        /// <inheritdoc cref="sinew_bodies_set_states"/>
        public static void SetStates(ReadOnlySpan<Body> bodies, ReadOnlySpan<BodyState> states)
        {
            var count = Results.SameLength(bodies.Length, states.Length, nameof(states));
            fixed (Body* b = bodies) fixed (BodyState* s = states) sinew_bodies_set_states(b, s, count).Check();
        }

        /// <inheritdoc cref="sinew_bodies_read_impulses"/>
        public static void ReadImpulses(ReadOnlySpan<Body> bodies, Span<Impulse> into)
        {
            var count = Results.SameLength(bodies.Length, into.Length, nameof(into));
            fixed (Body* b = bodies) fixed (Impulse* i = into) sinew_bodies_read_impulses(b, i, count).Check();
        }
    }
}
