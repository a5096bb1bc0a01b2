/* play SCENE: prints how the scene ends. */
#include "scene.h"

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    const Script script = script_load(argv[1]);
    const Stage stage = stage_create(&script, 1);
    uint64_t tally = 0;
    for (uint32_t frame = 0; frame < stage.frame_count; frame++)
        tally += stage_tally(&stage, stage_play(&stage, frame));
    stage_print(&stage, tally);
}
