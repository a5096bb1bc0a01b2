using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sinew;
using static Assert;

/// <summary>`Tests list` names the tests, which are the public methods, and `Tests NAME` runs one.</summary>
static partial class Tests
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static readonly Vec3[] Corners = { new(0, 2, 0), new(1, 2, 0), new(0, 2, 1), new(1, 2, 1) };
    static readonly int[] Triangles = { 0, 2, 1, 1, 2, 3 };

    static int Main(string[] arguments)
    {
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        try
        {
            if (arguments[0] == "list") Console.WriteLine(string.Join("\n", tests.Select(test => test.Name)));
            else tests.Single(test => test.Name == arguments[0]).Invoke(null, null);
            return 0;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine(failure.InnerException);
            return 1;
        }
    }

    static string Reference(string name) => Path.Combine(Environment.GetEnvironmentVariable("BUILD"), name);

    /// <summary>A square of cloth that hangs from a body, above the ground.</summary>
    sealed class World
    {
        public readonly Solver Solver = Solver.Create();
        public readonly Blueprint Cloth = Blueprint.CreateCloth(Corners, Triangles);
        public readonly Actor Actor;
        public readonly Body Body;
        public readonly ParticleCollider Ground;
        public readonly Attachment Hold;

        public World()
        {
            (Actor, Body) = (Solver.CreateActor(Cloth), Solver.CreateBody(RigidPose.Identity));
            (Ground, Hold) = (Solver.CreateCollider(ColliderDef.Default), Actor.Attach(new[] { 0, 1 }, Body));
        }

        public IDisposable[] Handles => new IDisposable[] { Hold, Ground, Body, Actor, Cloth, Solver };
        public Vec3 Position(int particle) => Solver.View(Channel.Position)[particle];

        public (int, int, int, int) Counts()
        {
            var info = Solver.GetInfo();
            return (info.AttachmentCount, info.ColliderCount, info.BodyCount, info.ActorCount);
        }
    }

    struct Vertex
    {
        public float U;
        public Vec3 Position, Normal;
    }

    public static void Defaults()
    {
        That(SolverDef.Default.Substeps > 0 && ActorDef.Default.Scale == 1 && ClothDef.Default.Tethers);
        Refused(ResultCode.InvalidArgument, () => Solver.Create(new SolverDef()));
        That(Version.TryParse(Library.Version, out _));
    }

    public static void SizesAndOffsetsAreRusts()
    {
        var lines = File.ReadAllLines(Reference("layout.txt"));
        That(lines.Length > 0);
        foreach (var line in lines)
        {
            var type = typeof(Solver).Assembly.GetType("Sinew." + line.Split(' ')[0], true);
            var offsets = type.GetFields(Own | BindingFlags.Instance)
                .Select(field => $"{field.Name.ToLowerInvariant()}:{Marshal.OffsetOf(type, field.Name)}");
            Equal(line, $"{type.Name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}");
            var sizeOf = typeof(Tests).GetMethod(nameof(SizeOf), Own | BindingFlags.Static).MakeGenericMethod(type);
            Equal(Marshal.SizeOf(type), (int)sizeOf.Invoke(null, null));
        }
    }

    static unsafe int SizeOf<T>() where T : unmanaged => sizeof(T);

    public static void ImportsResolveAndAreBlittableWithoutCallbacksOrFinalizers()
    {
        static bool IsBlittable(Type type) =>
            type.IsPointer ? type.GetElementType() == typeof(void) || IsBlittable(type.GetElementType())
            : type.IsPrimitive ? type != typeof(bool) && type != typeof(char)
            : type.IsValueType && type.GetFields(Own | BindingFlags.Instance).All(it => IsBlittable(it.FieldType));

        foreach (var import in typeof(Native).GetMethods(Own | BindingFlags.Static))
        {
            Marshal.Prelink(import);
            That(IsBlittable(import.ReturnType) && import.GetParameters().All(it => IsBlittable(it.ParameterType)));
        }
        foreach (var type in typeof(Native).Assembly.GetTypes())
        {
            That(type.GetMethod("Finalize", Own | BindingFlags.Instance) == null);
            That(!type.IsSubclassOf(typeof(Delegate)));
        }
    }

    public static void AFrameAllocatesNothing()
    {
        var scene = new Scene(Reference("yard.scene"));
        long BytesOf(Action<int> frame)
        {
            frame(0);
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var i = 0; i < 300; i++) frame(i % scene.FrameCount);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        That(BytesOf(_ => GC.KeepAlive(new byte[1])) >= 300);
        Equal(0, BytesOf(scene.Play));
        Equal(0, BytesOf(frame =>
        {
            var (solver, actor) = (scene.Solver, scene.Actors[0]);
            scene.Bodies[0].Move(scene.Track[frame]);
            solver.SetPose(RigidPose.Identity);
            actor.Write(Channel.Force, stackalloc Vec3[1]);
            actor.Draw(Drawing.Normals, scene.Vertices, DrawDef.Default);
            That(solver.View(Channel.Position).Length > 0 && solver.GetStats().WorkerCount == 1);
            That(!actor.GetInfo().Faulted);
            scene.Props.Balls[0].SetState(scene.Props.States[frame]);
            scene.Props.Balls[0].GetImpulse();
            solver.CastRay(new RayQuery(default, new Vec3(0, 1, 0)));
            That(!solver.FindNearest(new PointQuery(default)).IsMiss);
            solver.FindOverlaps(stackalloc[] { RegionQuery.Sphere(default, 0.1f) }, stackalloc Overlap[4]);
        }));
    }

    public static void ARefusalCarriesTheNativeCodeAndMessage()
    {
        var refusal = Throws<SinewException>(() => Solver.Create().Step(-1));
        Equal(ResultCode.InvalidArgument, refusal.Code);
        That(refusal.Message.StartsWith("sinew_solver_step: dt", StringComparison.Ordinal));
        Refused(ResultCode.InvalidHandle, () => default(Solver).Step(0));
        Refused(ResultCode.InvalidArgument, () => new World().Actor.Read(default(Channel<byte>), new byte[4]));
        Refused(ResultCode.InvalidArgument, () => new World().Actor.Write(Channel.Radius, new[] { 1f }, first: -1));
    }

    static IEnumerable<IEnumerable<int>> Orders(int[] of) => of.Length == 1
        ? new[] { of }
        : of.SelectMany(first => Orders(of.Except(new[] { first }).ToArray()).Select(rest => rest.Prepend(first)));

    public static void DisposalsAndShutdownGoInAnyOrderAndTwice()
    {
        foreach (var order in Orders(Enumerable.Range(0, 7).ToArray()))
        {
            var ends = new World().Handles.Select(handle => (Action)handle.Dispose).Append(Library.Shutdown).ToArray();
            foreach (var i in order.Concat(order)) ends[i]();
            Equal((0, 0, 0), Library.CountLive());
        }
        default(Solver).Dispose();
    }

    public static void EachHandleDisposesItsObject()
    {
        var world = new World();
        var counts = new[] { (0, 1, 1, 1), (0, 0, 1, 1), (0, 0, 0, 1), (0, 0, 0, 0) };
        for (var i = 0; i < counts.Length; i++)
        {
            world.Handles[i].Dispose();
            Equal(counts[i], world.Counts());
        }
        world.Cloth.Dispose();
        Equal((1, 0, 0), Library.CountLive());
        world.Solver.Dispose();
        Equal((0, 0, 0), Library.CountLive());
    }

    public static void ADeadHandleLeavesANewSolverAlone()
    {
        var old = new World();
        Library.Shutdown();
        var fresh = new World();
        Refused(ResultCode.InvalidHandle, () => old.Solver.Step(0.01f));
        foreach (var handle in old.Handles) handle.Dispose();
        Equal((1, 1, 1, 1), fresh.Counts());
        That(old.Solver != fresh.Solver && !old.Solver.IsNone && new HashSet<Body> { fresh.Body }.Contains(fresh.Body));
    }

    public static void ArraysAreCountedFilledOrRefused()
    {
        var world = new World();
        Refused(ResultCode.BufferTooSmall, () => world.Actor.ReadVertices(new Vec3[3]));
        var vertices = new Vec3[world.Actor.ReadVertices(default)];
        That(world.Actor.ReadVertices(vertices) == 4 && IsNear(vertices[3], Corners[3]));
        Span<int> indices = stackalloc int[6];
        That(world.Cloth.ReadTriangles(indices) == 6 && world.Cloth.ReadVertexMap(indices) == 4 && indices[3] == 3);
        Equal(1, Blueprint.CreateCloth(Corners.AsSpan(0, 3), ReadOnlySpan<int>.Empty).GetInfo().TriangleCount);
    }

    public static void InterleavedVerticesKeepTheirOtherFields()
    {
        var vertices = Enumerable.Repeat(new Vertex { U = 7, Position = default, Normal = default }, 4).ToArray();
        var (actor, centimetres) = (new World().Actor, DrawDef.Default);
        centimetres.YAxis = new Vec3(0, 100, 0);
        actor.Draw(Drawing.Vertices, StridedSpan<Vec3>.Over(vertices.AsSpan(), 4), centimetres);
        actor.Draw(Drawing.Normals, StridedSpan<Vec3>.Over(vertices.AsSpan(), 16));
        That(vertices[3].U == 7 && vertices[3].Position.Y == 200 && IsNear(vertices[3].Normal, new Vec3(0, 1, 0)));
        Throws<ArgumentOutOfRangeException>(() => StridedSpan<Vec3>.Over(vertices.AsSpan(), 17));
        Throws<ArgumentOutOfRangeException>(() => StridedSpan<Vec3>.Over(vertices.AsSpan(), -1));
        var positions = ReadOnlyStridedSpan<Vec3>.Over<Vertex>(vertices, 4);
        var cloth = Blueprint.CreateCloth(positions, new ushort[] { 0, 2, 1, 1, 2, 3 });
        Equal(2, cloth.GetInfo().TriangleCount);
    }

    public static void ChannelsHaveTheTypesThatTheLibraryUses()
    {
        var world = new World();
        bool HasItsSize<T>(Channel<T> channel) where T : unmanaged => world.Solver.View(channel).Length >= 4;
        That(HasItsSize(Channel.Position) && HasItsSize(Channel.Velocity) && HasItsSize(Channel.Force));
        That(HasItsSize(Channel.InverseMass) && HasItsSize(Channel.Radius) && HasItsSize(Channel.Active));
        That(HasItsSize(Channel.Filter) && HasItsSize(Channel.Material));
        var (velocities, indices) = (new Vec3[4], new int[4]);
        world.Actor.Write(Channel.Velocity, new Vec3[] { new(1, 2, 3) }, first: 2);
        world.Actor.Read(Channel.Velocity, velocities);
        world.Actor.Read(Channel.SolverIndex, indices);
        That(IsNear(velocities[2], new Vec3(1, 2, 3)) && IsNear(velocities[3], default) && indices[3] == 3);
    }

    public static void BodiesCarryWhatIsAttached()
    {
        var world = new World();
        static RigidPose At(float x) => new RigidPose(new Vec3(x, 0, 0));
        void StepsTo(float x, float speed)
        {
            world.Solver.Step(0.5f);
            That(IsNear(world.Position(0), new Vec3(x, 2, 0)));
            That(IsNear(world.Solver.View(Channel.Velocity)[0], new Vec3(speed, 0, 0), 1e-3f));
        }

        world.Body.Move(At(1));
        StepsTo(1, speed: 2);
        world.Body.Teleport(At(2));
        StepsTo(2, speed: 0);
        Body.Move(new[] { world.Body }, new[] { At(1) });
        StepsTo(1, speed: -2);
        Body.Teleport(new[] { world.Body }, new[] { At(2) });
        StepsTo(2, speed: 0);
        Throws<ArgumentException>(() => Body.Move(new[] { world.Body }, default));
    }

    public static void ACustomPendulumWeighsOnItsAttachment()
    {
        Vec3[] positions = { new(0, 0, 0), new(0, -1, 0) };
        Constraint[] links = { new(ConstraintKind.Distance, 0, 1) };
        Throws<ArgumentException>(() => Blueprint.CreateCustom(positions, new[] { 1f }, links));
        var solver = Solver.Create();
        var actor = solver.CreateActor(Blueprint.CreateCustom(positions, new[] { 1f, 1f }, links));
        var hold = actor.Attach(new[] { 0 });
        solver.Step(1f / 60);
        That(IsNear(hold.GetForce(), new Vec3(0, 2 * 9.81f, 0), 0.2f) && solver.GetStats().ConstraintSolves > 0);
        links[0].Rest = 2;
        actor.WriteConstraints(ConstraintKind.Distance, links);
        links[0] = default;
        That(actor.ReadConstraints(ConstraintKind.Distance, links) == 1);
        That(links[0].Rest == 2 && links[0].GetParticle(1) == 1);
        Throws<ArgumentOutOfRangeException>(() => links[0].GetParticle(4));
    }

    public static void SettingsAreReadBack()
    {
        var world = new World();
        var (def, settings) = (world.Solver.GetDef(), ConstraintSettings.Default);
        (def.GravityInWorld, settings.Evaluation) = (true, Evaluation.Averaged);
        world.Solver.SetDef(def);
        world.Solver.SetConstraintSettings(ConstraintKind.Bend, settings);
        world.Actor.SetEnabled(false);
        That(world.Solver.GetDef().GravityInWorld && !world.Actor.GetInfo().Enabled);
        Equal(Evaluation.Averaged, world.Solver.GetConstraintSettings(ConstraintKind.Bend).Evaluation);
    }

    public static void ParticlesFeelTheFrameMoveButNotTeleport()
    {
        var (still, moved, teleported) = (new World(), new World(), new World());
        moved.Solver.SetPose(new RigidPose(new Vec3(0, 0, 0.1f)));
        teleported.Solver.Teleport(new RigidPose(new Vec3(0, 0, 0.1f)));
        foreach (var world in new[] { still, moved, teleported }) world.Solver.Step(1f / 60);
        That(IsNear(teleported.Position(3), still.Position(3)) && !IsNear(moved.Position(3), still.Position(3)));
    }
}
