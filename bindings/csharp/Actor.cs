using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Actor
    {
        /// <inheritdoc cref="ActorInfo"/>
        public ActorInfo GetInfo()
        {
            var info = ActorInfo.Default;
            sinew_actor_get_info(this, &info).Check();
            return info;
        }

        /// <summary>A disabled actor is not simulated, but keeps its state and can be read and written.</summary>
        public void SetEnabled(bool enabled) => sinew_actor_set_enabled(this, enabled ? 1 : 0).Check();

        /// <summary>Replaces the flags that it was created with.</summary>
        public void SetFlags(ActorFlags flags) => sinew_actor_set_flags(this, (int)flags).Check();

        /// <summary>Holds particles where they now are, relative to a body or else to the solver's frame.</summary>
        public Attachment Attach(ReadOnlySpan<int> particles, Body body = default, AttachmentDef? def = null)
        {
            var whole = def ?? AttachmentDef.Default;
            (whole.Actor, whole.Body, whole.ParticleCount) = (this, body, particles.Length);
            Attachment attachment;
            fixed (int* first = particles)
            {
                whole.Particles = first;
                sinew_attachment_create(&whole, &attachment).Check();
            }
            return attachment;
        }

        /// <summary>Pulls each particle to its partner in <paramref name="other"/>, which may be this actor.</summary>
        public Attachment Stitch(
            ReadOnlySpan<int> particles, Actor other, ReadOnlySpan<int> otherParticles, StitchDef? def = null)
        {
            var whole = def ?? StitchDef.Default;
            (whole.Actor, whole.OtherActor) = (this, other);
            whole.PairCount = Results.SameLength(particles.Length, otherParticles.Length, nameof(otherParticles));
            Attachment stitch;
            fixed (int* first = particles, otherFirst = otherParticles)
            {
                whole.Particles = first;
                whole.OtherParticles = otherFirst;
                sinew_stitch_create(&whole, &stitch).Check();
            }
            return stitch;
        }

        /// <inheritdoc cref="sinew_actor_read"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int Read<T>(Channel<T> channel, StridedSpan<T> into) where T : unmanaged
        {
            int count;
            fixed (byte* data = into)
                sinew_actor_read(this, channel.Id, data, into.Stride, into.Length, &count).Check();
            return count;
        }

        /// <summary>Writes a channel's values, from actor index <paramref name="first"/> on.</summary>
        public void Write<T>(Channel<T> channel, ReadOnlyStridedSpan<T> values, int first = 0) where T : unmanaged
        {
            fixed (byte* data = values)
                sinew_actor_write(this, channel.Id, first, data, values.Stride, values.Length).Check();
        }

        /// <inheritdoc cref="sinew_actor_read_vertices"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int ReadVertices(StridedSpan<Vec3> into)
        {
            int count;
            fixed (byte* data = into) sinew_actor_read_vertices(this, data, into.Stride, into.Length, &count).Check();
            return count;
        }

        /// <summary>Reads what is drawn, between the last two steps and in the host's coordinates.</summary>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int Draw(Drawing what, StridedSpan<Vec3> into, DrawDef? def = null)
        {
            var given = def.GetValueOrDefault();
            var givenOrNull = def.HasValue ? &given : null;
            int count;
            fixed (byte* data = into)
                sinew_actor_draw(this, (int)what, givenOrNull, data, into.Stride, into.Length, &count).Check();
            return count;
        }

        /// <inheritdoc cref="sinew_actor_read_constraints"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int ReadConstraints(ConstraintKind kind, Span<Constraint> into)
        {
            int count;
            fixed (Constraint* data = into)
                sinew_actor_read_constraints(this, (int)kind, data, into.Length, &count).Check();
            return count;
        }

        /// <inheritdoc cref="sinew_actor_write_constraints"/>
        public void WriteConstraints(ConstraintKind kind, ReadOnlySpan<Constraint> constraints, int first = 0)
        {
            fixed (Constraint* data = constraints)
                sinew_actor_write_constraints(this, (int)kind, first, data, constraints.Length).Check();
        }
    }
}
