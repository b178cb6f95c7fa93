/* The tables of a results file, and the migrations from each version to the next. */
#pragma once

#include "referee/store/store.h"

#define SCHEMA_APPLICATION_ID 1380271685 /* "REFE" */

int64_t schema_version(void);
/*
 * Brings the file up to that version, within the caller's transaction. So a command that is refused
 * leaves an older file as it was, and readers must do without what later versions added.
 */
bool schema_migrate(struct store *store, struct error *err);
