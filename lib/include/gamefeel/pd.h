/* A PD-controlled rigid body, as a game engine would move it.
 *
 * Lengths are in the config's `units`, masses in kilograms and times in seconds, as the player's
 * clock counts them. Most members are a pdtune parameter or result of the same name. A `run` or
 * `options` may be NULL, for the default, and so may an observer or `findings`. */
#ifndef GAMEFEEL_PD_H
#define GAMEFEEL_PD_H

#include <gamefeel/pd/config.h>
#include <gamefeel/pd/gains.h>
#include <gamefeel/pd/hover.h>
#include <gamefeel/pd/log.h>
#include <gamefeel/pd/path.h>
#include <gamefeel/pd/response.h>

#endif
