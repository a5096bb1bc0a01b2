using System;
using System.IO;
using System.Runtime.InteropServices;
using Sinew;

/// <summary>The C# host of the scenes that rust/scene.rs writes.</summary>
sealed class Scene
{
    public readonly Solver Solver;
    public readonly Body[] Bodies;
    public readonly Actor[] Actors;
    public readonly RigidPose[] Track;
    public readonly Vec3[] Vertices;
    public readonly int VertexCount;
    public readonly Props Props;

    public int FrameCount => Track.Length / Bodies.Length;

    public Scene(string path, int workerCount = 1)
    {
        using var file = new BinaryReader(File.OpenRead(path));
        var (substeps, positions) = (Read<int>(file)[0], Read<Vec3>(file));
        var (indices, pins) = (Read<int>(file), Read<int>(file));
        var (capsulePoses, radii, halfHeights) = (Read<RigidPose>(file), Read<float>(file), Read<float>(file));
        var places = Read<RigidPose>(file);
        (Track, VertexCount) = (Read<RigidPose>(file), positions.Length);
        (Bodies, Actors) = (new Body[places.Length], new Actor[places.Length]);
        Vertices = new Vec3[places.Length * VertexCount];

        var def = SolverDef.Default;
        (def.Substeps, def.WorkerCount) = (substeps, workerCount);
        Solver = Solver.Create(def);
        using var cloth = Blueprint.CreateCloth(positions, indices);
        var (actor, capsule) = (ActorDef.Default, ColliderDef.Default);
        for (var i = 0; i < places.Length; i++)
        {
            actor.Pose = places[i];
            Actors[i] = Solver.CreateActor(cloth, actor);
            Bodies[i] = Solver.CreateBody(places[i]);
            Actors[i].Attach(pins, Bodies[i]);
            for (var k = 0; k < capsulePoses.Length; k++)
            {
                (capsule.Shape, capsule.Body, capsule.Pose) = (Shape.Capsule, Bodies[i], capsulePoses[k]);
                (capsule.Radius, capsule.HalfHeight) = (radii[k], halfHeights[k]);
                Solver.CreateCollider(capsule);
            }
        }
        Props = new Props(file, Solver, cloth, Actors, pins);
    }

    public void Play(int frame)
    {
        Props.Drive(frame);
        Body.Move(Bodies, Track.AsSpan(frame * Bodies.Length, Bodies.Length));
        Solver.Step(1f / 60);
        for (var i = 0; i < Actors.Length; i++) Actors[i].ReadVertices(Vertices.AsSpan(i * VertexCount, VertexCount));
        Props.Read();
    }

    public static T[] Read<T>(BinaryReader file) where T : unmanaged
    {
        var values = new T[file.ReadInt32()];
        var bytes = MemoryMarshal.AsBytes(values.AsSpan());
        file.ReadBytes(bytes.Length).CopyTo(bytes);
        return values;
    }
}
