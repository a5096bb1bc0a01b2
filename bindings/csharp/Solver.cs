using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Solver
    {
        /// <summary>Creates an empty solver with the default parameters.</summary>
        public static Solver Create() => Create(SolverDef.Default);

        /// <inheritdoc cref="sinew_solver_create"/>
        public static Solver Create(SolverDef def)
        {
            Solver solver;
            sinew_solver_create(&def, &solver).Check();
            return solver;
        }

        /// <summary>Adds an actor at the origin, with the default parameters.</summary>
        public Actor CreateActor(Blueprint blueprint) => CreateActor(blueprint, ActorDef.Default);

        /// <inheritdoc cref="sinew_actor_create"/>
        public Actor CreateActor(Blueprint blueprint, ActorDef def)
        {
            def.Blueprint = blueprint;
            Actor actor;
            sinew_actor_create(this, &def, &actor).Check();
            return actor;
        }

        /// <summary>Adds a body that stands still at a pose.</summary>
        public Body CreateBody(RigidPose pose) { var def = BodyDef.Default; def.Pose = pose; return CreateBody(def); }

        /// <inheritdoc cref="sinew_body_create"/>
        public Body CreateBody(BodyDef def) { Body body; sinew_body_create(this, &def, &body).Check(); return body; }

        /// <inheritdoc cref="sinew_collider_create"/>
        public ParticleCollider CreateCollider(ColliderDef def)
        {
            ParticleCollider collider;
            sinew_collider_create(this, &def, &collider).Check();
            return collider;
        }

        /// <summary>Adds a collider of a geometry, which replaces the def's shape.</summary>
        public ParticleCollider CreateCollider(Geometry geometry, ColliderDef? def = null)
        {
            var whole = def ?? ColliderDef.Default;
            (whole.Shape, whole.Geometry) = (Shape.Geometry, geometry);
            return CreateCollider(whole);
        }

        /// <inheritdoc cref="sinew_solver_step"/>
        public void Step(float dt) => sinew_solver_step(this, dt).Check();

        /// <inheritdoc cref="sinew_solver_read_debug_lines"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int ReadDebugLines(LineKinds what, Span<DebugLine> into)
        {
            int count;
            fixed (DebugLine* data = into) sinew_solver_read_debug_lines(this, (int)what, data, into.Length, &count).Check();
            return count;
        }

        /// <inheritdoc cref="sinew_solver_read_events"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int ReadEvents(Span<ActorEvent> into)
        {
            int count;
            fixed (ActorEvent* data = into) sinew_solver_read_events(this, data, into.Length, &count).Check();
            return count;
        }

        /// <inheritdoc cref="sinew_solver_set_pose"/>
        public void SetPose(RigidPose worldPose) => sinew_solver_set_pose(this, &worldPose).Check();

        /// <inheritdoc cref="sinew_solver_teleport"/>
        public void Teleport(RigidPose worldPose) => sinew_solver_teleport(this, &worldPose).Check();

        /// <summary>The solver's present parameters.</summary>
        public SolverDef GetDef() { var def = SolverDef.Default; sinew_solver_get_def(this, &def).Check(); return def; }

        /// <inheritdoc cref="sinew_solver_set_def"/>
        public void SetDef(SolverDef def) => sinew_solver_set_def(this, &def).Check();

        /// <summary>How the solver treats one kind of constraint.</summary>
        public ConstraintSettings GetConstraintSettings(ConstraintKind kind)
        {
            var settings = ConstraintSettings.Default;
            sinew_solver_get_constraint_settings(this, (int)kind, &settings).Check();
            return settings;
        }

        /// <inheritdoc cref="sinew_solver_set_constraint_settings"/>
        public void SetConstraintSettings(ConstraintKind kind, ConstraintSettings settings) =>
            sinew_solver_set_constraint_settings(this, (int)kind, &settings).Check();

        /// <inheritdoc cref="SolverInfo"/>
        public SolverInfo GetInfo()
        {
            var info = SolverInfo.Default;
            sinew_solver_get_info(this, &info).Check();
            return info;
        }

        /// <inheritdoc cref="StepStats"/>
        public StepStats GetStats()
        {
            var stats = StepStats.Default;
            sinew_solver_get_stats(this, &stats).Check();
            return stats;
        }

        /// <inheritdoc cref="sinew_solver_state_hash"/>
        public ulong GetStateHash() { ulong hash; sinew_solver_state_hash(this, &hash).Check(); return hash; }

        /// <summary>
        /// The solver's own array of a channel, by solver index. This is native memory: do not touch it after the
        /// next call that changes or disposes the solver.
        /// </summary>
        public ReadOnlySpan<T> View<T>(Channel<T> channel) where T : unmanaged
        {
            View view;
            sinew_solver_view(this, channel.Id, &view).Check();
            if (view.Stride != sizeof(T)) throw new SinewException(ResultCode.Unsupported, "The view is not packed.");
            return new ReadOnlySpan<T>(view.Data, view.Count);
        }
    }
}
