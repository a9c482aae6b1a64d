/* Checks a ray length for falling blocks, and finds how far a newcomer gets in the NES game. */
#include <gamefeel/fall.h>

#include <stdio.h>

int main(void)
{
    gf_fall_config config = gf_fall_default_config();
    config.blocks.block_size = 50;
    config.rules.rules = "nes";
    config.player.games = 5;

    gf_error error;
    gf_fall_statistics games;
    gf_fall_drops *drops = gf_fall_drop(&config, NULL, NULL, &error);
    const bool ok = drops && gf_fall_preset("casual", &config, NULL, &error) &&
                    gf_fall_summarise_games(&config, NULL, NULL, NULL, NULL, &games, &error);
    if (ok) {
        printf("%d of %d pieces land; rays work from %g to %g cm.\n", drops->landed_right,
               drops->count, drops->ray_length_min, drops->ray_length_max);
        printf("Half of the games are over by level %d.\n", games.unplayable_level);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    gf_fall_drops_free(drops);
    return ok ? 0 : 1;
}
