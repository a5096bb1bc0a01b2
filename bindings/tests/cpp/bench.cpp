// bench SCENE ROUNDS: races the C++ binding against C.
#include "../c/race.h"
#include "scene.hpp"

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    Scene scene(argv[1]);
    const Stage stage = scene.stage();
    race_start(&stage, static_cast<uint32_t>(std::atoi(argv[2])));
    for (int32_t frame; (frame = race_next()) >= 0;) scene.play(static_cast<uint32_t>(frame));
}
