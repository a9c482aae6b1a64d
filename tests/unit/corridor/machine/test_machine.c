/* The referee, on faults that neither machine has unless its state is damaged. */
#include "corridor/machine/machine.h"
#include "unit/harness.h"

static gf_corridor_machine started_machine(void)
{
    gf_corridor_machine machine = gf_corridor_idle_machine();
    gf_corridor_machine_reset(&machine);
    return machine;
}

static const char *fault_of(gf_corridor_machine *machine, gf_corridor_trigger trigger)
{
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const gf_corridor_failure failure =
        gf_corridor_machine_touch(machine, &logic, 0, trigger).failure;
    return failure == GF_CORRIDOR_NO_FAILURE ? "none" : gf_corridor_failures[failure].finding->code;
}

#define ASSERT_FAULT(machine, trigger, code) \
    ASSERT(strcmp(fault_of(machine, trigger), code) == 0, "the fault is not %s", code)

TEST(a_machine_that_keeps_a_withdrawn_handle_is_caught)
{
    gf_corridor_machine machine = started_machine();
    ASSERT_FAULT(&machine, GF_CORRIDOR_FRONT, "none");
    const int withdrawn = machine.pending[0];
    ASSERT_FAULT(&machine, GF_CORRIDOR_START, "none");
    machine.pending[0] = withdrawn;
    ASSERT_FAULT(&machine, GF_CORRIDOR_START, "stale-handle");
}

TEST(a_machine_that_forgets_its_verdict_is_caught)
{
    gf_corridor_machine machine = started_machine();
    ASSERT_FAULT(&machine, GF_CORRIDOR_FRONT, "none");
    ASSERT_FAULT(&machine, GF_CORRIDOR_START, "none");
    machine.judged = false;
    ASSERT_FAULT(&machine, GF_CORRIDOR_BACK, "double-verdict");
}
