using System;
using Sinew;

static class First
{
    static void Main()
    {
        Vec3[] vertices = { new(0, 2, 0), new(1, 2, 0), new(0, 2, 1), new(1, 2, 1) };
        int[] indices = { 0, 2, 1, 1, 2, 3 };
        float[] pinned = { 0, 0 };

        using var cloth = Blueprint.CreateCloth(vertices, indices);

        var def = SolverDef.Default;
        def.Damping = 2;
        using var solver = Solver.Create(def);

        using var flag = solver.CreateActor(cloth);
        flag.Write(Channel.InverseMass, pinned);

        for (var frame = 0; frame < 300; frame++)
        {
            solver.Step(1f / 60);
            flag.ReadVertices(vertices);
        }
        Console.WriteLine($"The free edge hangs at {vertices[3].Y:F2} m.");
    }
}
