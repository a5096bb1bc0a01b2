using System;
using System.Linq;
using Sinew;
using static Assert;

// Tests of geometry, materials, bodies with mass, stitches, events and queries.
static partial class Tests
{
    const float Dt = 1f / 60;

    /// <summary>One free particle of 1 kg and radius 0.01.</summary>
    static Actor AddBead(Solver solver) =>
        solver.CreateActor(Blueprint.CreateCustom(new Vec3[] { new(0.25f, 2.1f, 0.25f) }, new[] { 1f }, default));

    public static void FiltersAndMaterialsStartWithTheLibrarysDefaults()
    {
        var (world, def) = (new World(), ActorDef.Default);
        Equal(def.Filter, Filter.Default);
        That(ContactMaterial.Default.Friction == def.Friction && ContactMaterial.Default.StickDistance > 0);
        Equal(ColliderDef.Default.Material, ContactMaterial.Default);
        var (given, read) = (ContactMaterial.Default, new ContactMaterial[4]);
        (given.StaticFriction, given.Restitution, given.StickinessCombine) = (2, 0.25f, Combine.Max);
        def.Material = given;
        world.Solver.CreateActor(world.Cloth, def).Read(Channel.Material, read);
        Equal(given, read[3]);
    }

    public static void EachKindOfGeometryIsBuiltAndDisposed()
    {
        Vec3[] peak = { new(0, 0, 0), new(1, 0, 0), new(0, 1, 0), new(0, 0, 1) };
        ushort[] faces = { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 };
        float[] heights = { 0, 0, 0, 0, 0, Library.HeightHole };
        Geometry[] all =
        {
            Geometry.CreateMesh(Corners, Triangles), Geometry.CreateMesh(peak, faces), Geometry.CreateHull(peak),
            Geometry.CreateDistanceField(peak, faces, 0.1f), Geometry.CreateHeightField(heights, 3),
        };
        Equal("6 12 12 12 6", string.Join(" ", all.Select(geometry => geometry.ReadTriangles(new Vec3[12]))));
        Refused(ResultCode.Limit, () => Geometry.CreateDistanceField(Corners, Triangles, 1e-6f));
        Throws<ArgumentException>(() => Geometry.CreateHeightField(heights, 4));
        Throws<ArgumentException>(() => Geometry.CreateHeightField(heights, 0));
        Equal((0, 0, 5), Library.CountLive());
        foreach (var geometry in all.Concat(all)) geometry.Dispose();
        Equal((0, 0, 0), Library.CountLive());
    }

    public static void AColliderOutlivesItsGeometryAndChangesShape()
    {
        var solver = Solver.Create();
        AddBead(solver);
        bool RestsOn(float height)
        {
            for (var i = 0; i < 90; i++) solver.Step(Dt);
            return Math.Abs(solver.View(Channel.Position)[0].Y - 0.01f - height) < 2e-3f;
        }

        ParticleCollider shelf;
        using (var mesh = Geometry.CreateMesh(Corners, Triangles)) shelf = solver.CreateCollider(mesh);
        That(RestsOn(2));
        shelf.MoveVertices(Array.ConvertAll(Corners, corner => new Vec3(corner.X, 1.9f, corner.Z)));
        That(RestsOn(1.9f));
        shelf.SetDef(ColliderDef.Default);
        That(RestsOn(0));
    }

    public static void ABodyWithMassIsOwedTheMomentumThatItGives()
    {
        var (weightless, def) = (SolverDef.Default, BodyDef.Default);
        (weightless.Gravity, weightless.Damping, def.Mass) = (default, 0, 1);
        var solver = Solver.Create(weightless);
        var body = solver.CreateBody(RigidPose.Identity);
        var state = new BodyState(RigidPose.Identity, new Vec3(1, 0, 0));
        Refused(ResultCode.InvalidArgument, () => body.SetState(state));
        body.SetDef(def);
        AddBead(solver).Attach(new[] { 0 }, body);
        body.SetState(state);
        solver.Step(Dt);
        var speed = solver.View(Channel.Velocity)[0].X;
        That(speed > 0.4f && IsNear(body.GetImpulse().Linear, new Vec3(-speed, 0, 0), 0.01f));
        Throws<ArgumentException>(() => Body.SetStates(new[] { body }, default));
        Throws<ArgumentException>(() => Body.ReadImpulses(new[] { body }, default));
    }

    public static void OverloadedAttachmentsAndStitchesBreakWithEvents()
    {
        var world = new World();
        var (sewn, held) = (AddBead(world.Solver), AddBead(world.Solver));
        sewn.SetFlags(ActorFlags.None);
        That(sewn.GetInfo().Flags == ActorFlags.None && held.GetInfo().Flags == ActorFlags.CollideWithActors);
        Throws<ArgumentException>(() => sewn.Stitch(new[] { 0 }, world.Actor, new[] { 0, 1 }));
        var (thread, pin) = (StitchDef.Default, AttachmentDef.Default);
        (thread.BreakForce, thread.UserId, pin.BreakForce, pin.HoldOrientation) = (1e-3f, 9, 1e-3f, true);
        var stitch = sewn.Stitch(new[] { 0 }, world.Actor, new[] { 1 }, thread);
        var hold = held.Attach(new[] { 0 }, def: pin);
        world.Solver.Step(Dt);
        var events = new ActorEvent[world.Solver.ReadEvents(default)];
        That(world.Solver.ReadEvents(events) == 2 && events.All(it => it.Kind == EventKind.Break));
        That(events[0].Attachment == stitch && events[0].OtherUserId == 9 && events[1].Attachment == hold);
    }

    public static void DebugLinesShowEachEdge()
    {
        var world = new World();
        var lines = new DebugLine[world.Solver.ReadDebugLines(LineKinds.Distances, default)];
        That(lines.Length > 0 && world.Solver.ReadDebugLines(LineKinds.Distances, lines) == lines.Length);
        That(lines.All(it => it.Kind == LineKinds.Distances));
    }

    public static void QueriesSeeWhatTheirFiltersMeet()
    {
        var (world, eye, down, hits) = (new World(), new Vec3(0.25f, 3, 0.25f), new Vec3(0, -1, 0), new Hit[2]);
        var hit = world.Solver.CastRay(new RayQuery(eye, down));
        That(hit.Actor == world.Actor && IsNear(hit.Point, new Vec3(0.25f, 2.005f, 0.25f)));
        var x = Enumerable.Range(0, 3).Sum(i => hit.GetWeight(i) * Corners[hit.GetParticle(i)].X);
        That(Math.Abs(x - eye.X) < 1e-5f);
        Throws<ArgumentOutOfRangeException>(() => hit.GetWeight(3));
        world.Solver.CastRays(new RayQuery[] { new(eye, down, 0.5f), new(eye, down, 0.5f, radius: 0.6f) }, hits);
        That(hits[0].IsMiss && hits[0].GetParticle(0) == Library.NoParticle && !hits[1].IsMiss);
        world.Solver.FindNearest(new PointQuery[] { new(eye), new(eye, 0.5f) }, hits);
        That(hits[1].IsMiss && Math.Abs(hits[0].Distance - 0.995f) < 1e-5f);
        Throws<ArgumentException>(() => world.Solver.CastRays(new RayQuery[1], hits));

        RegionQuery[] regions =
        {
            RegionQuery.Sphere(Corners[3], 0.1f), RegionQuery.Capsule(new RigidPose(new Vec3(0, 1, 0)), 0.1f, 1),
            RegionQuery.Box(new RigidPose(Corners[1]), new Vec3(0.1f, 0.1f, 2)),
        };
        var found = new Overlap[world.Solver.FindOverlaps(regions, default)];
        world.Solver.FindOverlaps(regions, found);
        Equal("0:3 1:0 2:1 2:3", string.Join(" ", found.Select(it => $"{it.Query}:{it.Particle}")));

        world.Actor.Write(Channel.Filter, Enumerable.Repeat(new Filter(2, 2), 4).ToArray());
        That(world.Solver.FindNearest(new PointQuery(eye)).IsMiss);
        That(!world.Solver.FindNearest(new PointQuery(eye) { Filter = new Filter(2, 2) }).IsMiss);
    }
}
