using System;
using System.IO;
using Sinew;

/// <summary>The C# host of what rust/props.rs writes. Only the yard has any.</summary>
sealed class Props
{
    const float BallMass = 0.5f, BallRadius = 0.08f;
    const int GroundId = 7, MostEvents = 64;

    public readonly Body[] Balls;
    public readonly BodyState[] States;
    public readonly Impulse[] Impulses;
    public readonly ActorEvent[] Events = new ActorEvent[MostEvents];
    public readonly RayQuery[] Rays;
    public readonly Hit[] Hits;
    public int EventCount;

    readonly Solver solver;

    public Props(BinaryReader file, Solver solver, Blueprint cloth, Actor[] sheets, int[] pins)
    {
        this.solver = solver;
        var (positions, indices) = (Scene.Read<Vec3>(file), Scene.Read<int>(file));
        var (covers, seam) = (Scene.Read<RigidPose>(file), Scene.Read<int>(file));
        States = Scene.Read<BodyState>(file);
        Rays = Array.ConvertAll(Scene.Read<Vec3>(file), eye => new RayQuery(eye, new Vec3(0, -1, 0)));
        (Balls, Impulses, Hits) = (new Body[covers.Length], new Impulse[covers.Length], new Hit[Rays.Length]);
        if (covers.Length == 0) return;

        var (ground, sphere) = (ColliderDef.Default, ColliderDef.Default);
        ground.UserId = GroundId;
        using (var mesh = Geometry.CreateMesh(positions, indices)) solver.CreateCollider(mesh, ground);
        var (cover, ball) = (ActorDef.Default, BodyDef.Default);
        cover.Flags |= ActorFlags.ReportContacts;
        (ball.Mass, sphere.Shape, sphere.Radius) = (BallMass, Shape.Sphere, BallRadius);
        for (var i = 0; i < covers.Length; i++)
        {
            (cover.Pose, ball.Pose) = (covers[i], States[i].Pose);
            solver.CreateActor(cloth, cover).Stitch(pins, sheets[i], seam);
            sphere.Body = Balls[i] = solver.CreateBody(ball);
            solver.CreateCollider(sphere);
        }
    }

    public void Drive(int frame)
    {
        if (Balls.Length > 0) Body.SetStates(Balls, States.AsSpan(frame * Balls.Length, Balls.Length));
    }

    public void Read()
    {
        if (Balls.Length == 0) return;
        Body.ReadImpulses(Balls, Impulses);
        EventCount = solver.ReadEvents(Events);
        solver.CastRays(Rays, Hits);
    }
}
