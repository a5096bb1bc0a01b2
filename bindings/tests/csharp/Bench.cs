using System.Runtime.InteropServices;
using Sinew;

/// <summary>Bench SCENE ROUNDS: races the C# binding against C.</summary>
static unsafe class Bench
{
    /// <summary>As in c/scene.h, with its props inline.</summary>
    struct Stage
    {
        public Solver Solver;
        public void* Bodies, Actors, Track, Vertices;
        public int ActorCount, FrameCount, VertexCount;
        public void* Balls, States, Impulses, Events, Rays, Hits;
        public int BallCount, RayCount;
    }

    [DllImport("race")] static extern void race_start(Stage* stage, int rounds);
    [DllImport("race")] static extern int race_next();

    static void Main(string[] arguments)
    {
        var scene = new Scene(arguments[0]);
        var props = scene.Props;
        fixed (void* balls = props.Balls, states = props.States, impulses = props.Impulses)
        fixed (void* events = props.Events, rays = props.Rays, hits = props.Hits)
        fixed (void* bodies = scene.Bodies, actors = scene.Actors, track = scene.Track, vertices = scene.Vertices)
        {
            var stage = new Stage
            {
                Solver = scene.Solver, Bodies = bodies, Actors = actors, Track = track, Vertices = vertices,
                ActorCount = scene.Actors.Length, FrameCount = scene.FrameCount, VertexCount = scene.VertexCount,
                Balls = balls, States = states, Impulses = impulses, Events = events, Rays = rays, Hits = hits,
                BallCount = props.Balls.Length, RayCount = props.Rays.Length,
            };
            race_start(&stage, int.Parse(arguments[1]));
            for (int frame; (frame = race_next()) >= 0;) scene.Play(frame);
        }
    }
}
