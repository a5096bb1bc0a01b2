using System;

namespace Sinew
{
    public partial struct Vec3
    {
        /// <summary>From its components.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>From its components.</summary>
        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    public partial struct RigidPose
    {
        /// <summary>From its parts.</summary>
        public RigidPose(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);

        /// <summary>Without rotation.</summary>
        public RigidPose(Vec3 position) : this(position, Quat.Identity) { }

        /// <summary>At the origin, without rotation. <c>default</c> is not this, and is refused.</summary>
        public static RigidPose Identity => new RigidPose(default);
    }

    public unsafe partial struct Constraint
    {
        /// <summary>A rigid constraint, on as many particles as its kind has, that rests as they lie.</summary>
        public Constraint(ConstraintKind kind, int a, int b, int c = 0, int d = 0) : this()
        {
            Kind = kind;
            (Particles[0], Particles[1], Particles[2], Particles[3]) = (a, b, c, d);
        }

        /// <summary>One of its four <see cref="Particles"/>, without unsafe code.</summary>
        public readonly int GetParticle(int index) => Particles[Results.Index(index, 4)];
    }

    public partial struct BodyState
    {
        /// <summary>From its parts.</summary>
        public BodyState(RigidPose pose, Vec3 linearVelocity = default, Vec3 angularVelocity = default) =>
            (Pose, LinearVelocity, AngularVelocity) = (pose, linearVelocity, angularVelocity);
    }

    public unsafe partial struct RawMesh
    {
        /// <summary>Both arrays must stay fixed for as long as it is used.</summary>
        internal static RawMesh Over<TIndex>(
            byte* firstPosition, ReadOnlyStridedSpan<Vec3> positions, TIndex* firstIndex, int indexCount)
            where TIndex : unmanaged => new RawMesh
        {
            Positions = firstPosition, VertexCount = positions.Length, PositionStride = positions.Stride,
            Indices = firstIndex, IndexCount = indexCount, IndexSize = sizeof(TIndex),
        };
    }

    /// <summary>One of <see cref="Channel"/>'s members, whose values are of type <typeparamref name="T"/>.</summary>
    public readonly struct Channel<T> where T : unmanaged
    {
        // One more than the id, so that the default value is refused instead of being channel 0 with another type.
        private readonly int number;

        internal Channel(int id) => number = id + 1;

        /// <summary>What <see cref="Native"/> takes.</summary>
        public int Id => number - 1;
    }
}
