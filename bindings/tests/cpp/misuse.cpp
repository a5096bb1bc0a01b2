// cpp.sh defines MISUSE as statements that must not compile.
#include <sinew.hpp>

struct Wide {
    struct { double x, y, z; } position;
};

sinew::Solver solver;
sinew::Actor actor;
float floats[12];
Wide wide[4];

void misuse() { MISUSE; }
