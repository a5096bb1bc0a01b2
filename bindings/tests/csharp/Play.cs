using System;
using System.Runtime.InteropServices;
using Sinew;

/// <summary>Play SCENE: prints how the scene ends.</summary>
static class Play
{
    static void Main(string[] arguments)
    {
        var scene = new Scene(arguments[0]);
        ulong tally = 0;
        for (var frame = 0; frame < scene.FrameCount; frame++)
        {
            scene.Play(frame);
            tally += Tally(scene.Props);
        }
        Console.WriteLine($"{scene.Solver.GetStateHash():x16} {SumOfBits(scene.Vertices):x16} {tally:x16}");
    }

    static ulong Tally(Props props)
    {
        ulong sum = 0;
        foreach (var impulse in props.Impulses) sum += SumOfBits(impulse.Linear, impulse.Angular);
        foreach (var it in props.Events.AsSpan(0, props.EventCount))
            sum += (ulong)it.Kind + it.OtherUserId + SumOfBits(it.Impulse);
        foreach (var hit in props.Hits) sum += SumOfBits(hit.Point);
        return sum;
    }

    static ulong SumOfBits(params Vec3[] vectors)
    {
        ulong sum = 0;
        foreach (var bits in MemoryMarshal.Cast<Vec3, uint>(vectors.AsSpan())) sum += bits;
        return sum;
    }
}
