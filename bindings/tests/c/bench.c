/* bench SCENE ROUNDS: races C against itself, which shows the method's noise. */
#include <stdlib.h>

#include "race.h"

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const Script script = script_load(argv[1]);
    const Stage stage = stage_create(&script, 1);
    race_start(&stage, (uint32_t)atoi(argv[2]));
    for (int32_t frame; (frame = race_next()) >= 0;) stage_play(&stage, (uint32_t)frame);
}
