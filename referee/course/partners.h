/* From what was handed in and the class list, to one upload for each student or team. */
#pragma once

#include "referee/course/class_list.h"
#include "referee/course/upload.h"

/*
 * Gives each student their row, and takes out those who are excluded. Of the uploads of one student
 * or one team only the latest stays, with all of them as its students. The others go to `left`.
 */
void partners_settle(struct uploads *uploads, struct class_list *list, struct uploads *left);
