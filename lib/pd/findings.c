#include "pd/findings.h"

const gf_finding_type gf_pd_findings[GF_PD_FINDING_COUNT + 1] = {
    [GF_PD_FINDING_ABSURDLY_SLOW] =
        {"absurdly-slow", GF_WARNING,
         "A loop's natural period is over 30 s, which suggests a wrong unit, mass or mode."},
    [GF_PD_FINDING_ABSURDLY_STIFF] =
        {"absurdly-stiff", GF_WARNING,
         "A loop's natural frequency is over 100 Hz, which suggests a wrong unit, mass or mode."},
    [GF_PD_FINDING_AFTER_THE_END] = {"after-the-end", GF_WARNING,
                                     "Some releases or impulses come after the run ends."},
    [GF_PD_FINDING_BODY_ASSUMED] =
        {"body-assumed", GF_NOTE,
         "Motion cannot tell the gains from the mass or the drag, so those were taken as given."},
    [GF_PD_FINDING_BOTTOMS_OUT] =
        {"bottoms-out", GF_ERROR,
         "A mount of a ray spring reaches the ground, at rest or on the way."},
    [GF_PD_FINDING_CANNOT_CARRY] =
        {"cannot-carry", GF_ERROR,
         "Within their limit, the ray springs cannot carry the body's weight."},
    [GF_PD_FINDING_CANNOT_HOLD] =
        {"cannot-hold", GF_ERROR,
         "Within its limit, the body cannot hold against the wind or keep up with the target."},
    [GF_PD_FINDING_CHATTERS] =
        {"chatters", GF_WARNING,
         "The loop has a negative real pole, so part of its motion reverses every frame."},
    [GF_PD_FINDING_COOLED_INSIDE] =
        {"cooled-inside", GF_NOTE,
         "A robot's cool-down ends with the player beside it, so it is not picked up."},
    [GF_PD_FINDING_DELAY_NOT_MATCHED] =
        {"delay-not-matched", GF_WARNING,
         "The poles were matched as if the loop had no delay or actuator lag."},
    [GF_PD_FINDING_DELAY_UNCERTAIN] = {"delay-uncertain", GF_WARNING,
                                       "Several delays fit the log about equally well."},
    [GF_PD_FINDING_DIVERGES] = {"diverges", GF_ERROR,
                                "The loop is unstable: every swing is larger than the last."},
    [GF_PD_FINDING_DRIVE_HAS_NO_LIMIT] =
        {"drive-has-no-limit", GF_WARNING,
         "Godot's joint springs have no limit, so the one given has no effect."},
    [GF_PD_FINDING_DRIVE_NOT_MEASURED] = {"drive-not-measured", GF_NOTE,
                                          "This engine's joint drive was not measured."},
    [GF_PD_FINDING_EXPORT_ASSUMES] =
        {"export-assumes", GF_NOTE,
         "The gains were tuned for something that the exported code does not set."},
    [GF_PD_FINDING_EXPORT_NOT_RUN] = {"export-not-run", GF_NOTE,
                                      "The code for this engine was never compiled or run in it."},
    [GF_PD_FINDING_FALLS] = {"falls", GF_ERROR, "The force limit cannot lift the body's weight."},
    [GF_PD_FINDING_FITTED_DERIVATIVE] =
        {"fitted-derivative", GF_NOTE,
         "The log fits better with the other kind of derivative, which was used."},
    [GF_PD_FINDING_FITTED_FEEDFORWARD] =
        {"fitted-feedforward", GF_NOTE,
         "The log fits better with gravity feed-forward set the other way, which was used."},
    [GF_PD_FINDING_FITTED_UP] =
        {"fitted-up", GF_NOTE,
         "Gravity acts along another axis in the log, which was taken as up."},
    [GF_PD_FINDING_FIXED_RATE] =
        {"fixed-rate", GF_NOTE,
         "Physics runs at a fixed rate, so the gains need not change with the frame rate."},
    [GF_PD_FINDING_FORCE_MISMATCH] =
        {"force-mismatch", GF_WARNING,
         "The logged force is not what the motion needs, so the mass is probably wrong."},
    [GF_PD_FINDING_FORCE_OUTSIDE_PHYSICS] =
        {"force-outside-physics", GF_WARNING,
         "A force added every frame meets fixed physics steps, "
         "so the gains scale with the frame rate. A note in Unreal, which averages them."},
    [GF_PD_FINDING_FRAME_TIMES_ENDED] = {"frame-times-ended", GF_NOTE,
                                         "The recorded frame times end before the run does."},
    [GF_PD_FINDING_FREE_TILT] = {"free-tilt", GF_NOTE,
                                 "No ray spring resists the body's roll, or its pitch."},
    [GF_PD_FINDING_FROZEN] =
        {"frozen", GF_ERROR,
         "The damping removes all the velocity in every step, so the body never moves."},
    [GF_PD_FINDING_GAINS_UNCERTAIN] =
        {"gains-uncertain", GF_WARNING,
         "Gains that differ from the fitted ones by a tenth or more would also explain the log."},
    [GF_PD_FINDING_GAINS_UNDETERMINED] = {"gains-undetermined", GF_ERROR,
                                          "The log does not determine the gains."},
    [GF_PD_FINDING_GRAVITY_SAG] =
        {"gravity-sag", GF_WARNING,
         "The body rests off its target, to hold up its weight. A note if within 2 % of the step."},
    [GF_PD_FINDING_HITCH_OVERSHOOT] =
        {"hitch-overshoot", GF_WARNING,
         "One long frame makes the body overshoot more than it otherwise would."},
    [GF_PD_FINDING_HITCH_UNDERSHOOT] = {"hitch-undershoot", GF_WARNING,
                                        "One long frame flings the body back behind its start."},
    [GF_PD_FINDING_INFEASIBLE] = {"infeasible", GF_ERROR, "No gains meet the spec."},
    [GF_PD_FINDING_KNOCKED_INACTIVE] =
        {"knocked-inactive", GF_NOTE,
         "A robot is knocked while it is not following, so the knock has no recovery time."},
    [GF_PD_FINDING_LEAVES_RAYS] =
        {"leaves-rays", GF_ERROR,
         "The body rises out of reach of its rays; an error if it can never rest within it."},
    [GF_PD_FINDING_LIMIT_NOT_REACHED] =
        {"limit-not-reached", GF_NOTE,
         "The log never shows the force limit, so only a lower bound is known."},
    [GF_PD_FINDING_LIMIT_OVERSHOOT] = {"limit-overshoot", GF_WARNING,
                                       "The limit leaves too little to brake with, so this move "
                                       "overshoots more than a small one."},
    [GF_PD_FINDING_LOGS_DIFFER] =
        {"logs-differ", GF_WARNING,
         "The logs or runs do not share one set of gains, so there is none for all together."},
    [GF_PD_FINDING_LONG_LOG] = {"long-log", GF_NOTE,
                                "Only the part of the log with the most movement was fitted."},
    [GF_PD_FINDING_METHODS_DISAGREE] =
        {"methods-disagree", GF_ERROR,
         "Two ways of fitting the log give different gains, so none are given."},
    [GF_PD_FINDING_MOVING_TARGET] =
        {"moving-target", GF_WARNING,
         "Some changes of target were not held long enough to measure as steps."},
    [GF_PD_FINDING_NEAR_THE_EDGE] =
        {"near-the-edge", GF_NOTE,
         "The overshoot only just stays in the 2 % band, so the settling time could jump."},
    [GF_PD_FINDING_NEAREST] = {"nearest", GF_NOTE,
                               "How far one demand of an infeasible spec would have to give way."},
    [GF_PD_FINDING_NEVER_SETTLES] = {"never-settles", GF_ERROR,
                                     "After a logged step the body oscillates, diverges or falls."},
    [GF_PD_FINDING_NO_ACTIVATION] = {"no-activation", GF_WARNING,
                                     "The player never comes near enough to pick up a robot."},
    [GF_PD_FINDING_NO_GRAVITY] =
        {"no-gravity", GF_NOTE, "The logged body does not sag, so it was fitted without gravity."},
    [GF_PD_FINDING_NO_MATCH] =
        {"no-match", GF_ERROR,
         "No gains have the same poles at the other frame rate, or in the other controller."},
    [GF_PD_FINDING_NO_RECOVERY] =
        {"no-recovery", GF_WARNING,
         "A robot had not recovered from a knock by the next one, its release or the end."},
    [GF_PD_FINDING_NO_RESPONSE] = {"no-response", GF_NOTE,
                                   "No step response can be recovered from the logged play."},
    [GF_PD_FINDING_NO_STEP] = {"no-step", GF_WARNING, "The log holds no step."},
    [GF_PD_FINDING_NO_TARGET] = {"no-target", GF_NOTE,
                                 "The log has no target, so the steady-state error is unknown."},
    [GF_PD_FINDING_NOISY_LOG] =
        {"noisy-log", GF_NOTE,
         "The positions are noisy, and were smoothed before they were measured."},
    [GF_PD_FINDING_NOT_CRITICAL] =
        {"not-critical", GF_NOTE,
         "The gains are not critically damped, so smooth_time matches their stiffness only."},
    [GF_PD_FINDING_NOT_MEASURED] =
        {"not-measured", GF_NOTE,
         "This engine's model was not measured against the running engine."},
    [GF_PD_FINDING_NOT_SETTLED] =
        {"not-settled", GF_WARNING,
         "The response had not settled when the run or the logged step ended."},
    [GF_PD_FINDING_OTHER_LOAD] =
        {"other-load", GF_WARNING,
         "A steady load other than the given gravity acts in the log, and was fitted too."},
    [GF_PD_FINDING_OVER_TOLERANCE] = {"over-tolerance", GF_WARNING,
                                      "The steady-state error is over the tolerance."},
    [GF_PD_FINDING_PHYSICS_RATE_TOO_LOW] = {"physics-rate-too-low", GF_NOTE,
                                            "The gains would be stable at a higher physics rate."},
    [GF_PD_FINDING_POOR_FIT] = {"poor-fit", GF_ERROR,
                                "No PD controller explains the log, so no gains are given."},
    [GF_PD_FINDING_RATE_DIFFERS] =
        {"rate-differs", GF_NOTE,
         "The exported controller will run at another rate than the one analysed."},
    [GF_PD_FINDING_REPEATED_ROWS] = {"repeated-rows", GF_NOTE,
                                     "The body was logged more often than physics moved it, so one "
                                     "row was kept for each step."},
    [GF_PD_FINDING_REPEATED_TIME] =
        {"repeated-time", GF_WARNING,
         "Samples that repeat the time of the one before were left out."},
    [GF_PD_FINDING_ROUGH_FIT] =
        {"rough-fit", GF_WARNING,
         "The fit's residuals have a pattern, so the gains may lie outside their intervals."},
    [GF_PD_FINDING_ROWS_EXCLUDED] =
        {"rows-excluded", GF_NOTE,
         "Rows in which something other than the controller acted were left out of the fit."},
    [GF_PD_FINDING_SAG_GROWS] = {"sag-grows", GF_NOTE,
                                 "The matched gains sag further under gravity."},
    [GF_PD_FINDING_SHAKES] = {"shakes", GF_ERROR,
                              "The loop is unstable, and only its limit holds it."},
    [GF_PD_FINDING_SHAPE_ASSUMED] =
        {"shape-assumed", GF_WARNING,
         "Roll and pitch depend on the body's inertia, and none was given."},
    [GF_PD_FINDING_SLERP_DRIVE] =
        {"slerp-drive", GF_NOTE,
         "PhysX's slerp drive gives only a share of its gains and its limit."},
    [GF_PD_FINDING_SLIDES] = {"slides", GF_WARNING,
                              "The body rests tilted, so springs that tilt with it push it along."},
    [GF_PD_FINDING_SLOW_MOTION] =
        {"slow-motion", GF_WARNING,
         "A frame is longer than max_dt, so physics runs slower than real time."},
    [GF_PD_FINDING_SPARSE_LOG] = {"sparse-log", GF_NOTE,
                                  "The log was fitted as one row in every few steps."},
    [GF_PD_FINDING_SPIN_CAP_ASSUMED] =
        {"spin-cap-assumed", GF_NOTE,
         "Unity's cap on spin depends on the project; 7 rad/s was assumed."},
    [GF_PD_FINDING_STABLE_SAGS] =
        {"stable-sags", GF_NOTE,
         "How much further stable PD sags than the same gains would otherwise."},
    [GF_PD_FINDING_STEP_IS_A_LENGTH] =
        {"step-is-a-length", GF_NOTE,
         "A step was given for the rotation loop, which reads step_deg."},
    [GF_PD_FINDING_SUBSTEPPING_HARMS] =
        {"substepping-harms", GF_WARNING,
         "Substepping raises the lowest stable frame rate. A note if it is not in use."},
    [GF_PD_FINDING_SUBSTEPPING_HELPS] = {"substepping-helps", GF_NOTE,
                                         "Substepping lowers the lowest stable frame rate."},
    [GF_PD_FINDING_SUBSTEPPING_NO_EFFECT] = {"substepping-no-effect", GF_NOTE,
                                             "Substepping makes no difference to stability."},
    [GF_PD_FINDING_SUSPECT_UNITS] = {"suspect-units", GF_WARNING,
                                     "Gravity looks like Earth's in the other unit of length."},
    [GF_PD_FINDING_THIN_MARGIN] =
        {"thin-margin", GF_WARNING,
         "The tuned gains have a gain margin under 2. A note if that was allowed."},
    [GF_PD_FINDING_TIPS_OVER] = {"tips-over", GF_ERROR,
                                 "The ray springs cannot balance the body, at rest or on the way."},
    [GF_PD_FINDING_TOO_MUCH_DRAG] =
        {"too-much-drag", GF_WARNING,
         "The logged body is damped less than the engine's drag alone would damp it."},
    [GF_PD_FINDING_TRACK_IS_POSITION] =
        {"track-is-position", GF_NOTE,
         "The log given as the track has no target, so its positions are followed."},
    [GF_PD_FINDING_TRACKS_BUT_RINGS] =
        {"tracks-but-rings", GF_WARNING,
         "The gains that follow the track most closely overshoot a jump by 15 % or more."},
    [GF_PD_FINDING_UNDAMPED] = {"undamped", GF_WARNING,
                                "The loop has no damping, so it swings for ever."},
    [GF_PD_FINDING_UNSAFE_FRAMES] =
        {"unsafe-frames", GF_WARNING,
         "Some recorded frames are too long for the loop to be stable."},
    [GF_PD_FINDING_UNSTABLE_TILT] = {"unstable-tilt", GF_ERROR,
                                     "The body is stable in heave, but not in roll or pitch."},
};
