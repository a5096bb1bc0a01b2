// play SCENE: prints how the scene ends.
#include "scene.hpp"

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    Scene scene(argv[1]);
    const Stage stage = scene.stage();
    uint64_t tally = 0;
    for (uint32_t frame = 0; frame < stage.frame_count; frame++) tally += stage_tally(&stage, scene.play(frame));
    stage_print(&stage, tally);
}
