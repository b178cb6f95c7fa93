#include "protocol/verdict.h"

#include <criterion/criterion.h>

Test(verdict, cpu_and_memory_may_reach_their_budgets_and_no_more)
{
    struct budget budget = {.cpu_ms = 500, .wall_ms = 0, .memory_kb = 2048};
    struct incident incident;
    cr_assert_not(budget_is_exceeded(&budget, &(struct usage){500, 2048}, &incident));
    cr_assert_not(budget_is_exceeded(&budget, &(struct usage){UNMEASURED, UNMEASURED}, &incident));
    cr_assert(budget_is_exceeded(&budget, &(struct usage){501, 2048}, &incident));
    cr_assert_eq(verdict_of_incident(incident.kind), VERDICT_TIME);
    cr_assert(budget_is_exceeded(&budget, &(struct usage){500, 2049}, &incident));
    cr_assert_eq(verdict_of_incident(incident.kind), VERDICT_MEMORY);
    budget = (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT};
    cr_assert_not(budget_is_exceeded(&budget, &(struct usage){501, 2049}, &incident));
}
