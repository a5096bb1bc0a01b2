using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Body
    {
        /// <summary>Sets the pose that the body sweeps to during the next step.</summary>
        public void Move(RigidPose pose) { var body = this; sinew_bodies_move(&body, &pose, 1).Check(); }

        /// <summary>Puts the body at a pose at once, with no sweep.</summary>
        public void Teleport(RigidPose pose) { var body = this; sinew_bodies_teleport(&body, &pose, 1).Check(); }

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
    }
}
