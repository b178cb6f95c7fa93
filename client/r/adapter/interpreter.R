# How to start this R for a match: directly, for its front-end script forks a dozen times.

# Scripts for sh, with R as $0 and run.R as $1. Standard output joins the log.
START_R <- '"$0" --no-echo --vanilla --no-readline --max-ppsize=500000 >&2'
PLAIN_START <- paste("exec", START_R, '--file="$1"')
# browser() reads on from where the script ends, so the user's terminal is joined to the script.
DEBUGGED_START <- paste(
  'test -n "$REFEREE_TERMINAL" ||', PLAIN_START, "; exec 5<&0;",
  'cat "$1" "$REFEREE_TERMINAL" 5<&- |', START_R, "--file=/dev/fd/4 4<&0 <&5"
)

FIXED_SETTINGS <- list(
  # Sorting and R's messages are then the same on every machine.
  LC_ALL = "C.UTF-8",
  LANGUAGE = "en",
  # Only what the bot uses is loaded, and only the bot is compiled.
  R_DEFAULT_PACKAGES = "NULL",
  R_ENABLE_JIT = "0",
  # Left alone, R lets over 60 MB of garbage pile up, which would count against the bot.
  R_VSIZE = "12M",
  R_GC_MEM_GROW = "0",
  R_GC_GROWFRAC = "0.75"
)

# Where this R's shared libraries come from, which for conda is outside R's home.
shared_library_folders <- function() {
  maps <- grep(" /.*\\.so[.0-9]*$", readLines("/proc/self/maps"), value = TRUE)
  unique(dirname(sub("^[^/]*", "", maps)))
}

# A relative folder would be looked for in the entry, whose code must not run while R starts.
library_search_path <- function() {
  folders <- strsplit(Sys.getenv("LD_LIBRARY_PATH"), ":", fixed = TRUE)[[1]]
  paste(folders[startsWith(folders, "/")], collapse = ":")
}

# `also_readable` is what the bot may read besides its own folder.
describe_interpreter <- function(home, also_readable, plan) {
  program <- file.path(R.home(), "bin", paste0("exec", Sys.getenv("R_ARCH")), "R")
  script <- if (plan$has_breakpoint) DEBUGGED_START else PLAIN_START
  list(
    command = list("/bin/sh", "-c", script, program, file.path(home, "run.R")),
    readable = as.list(unique(c(
      home, also_readable, R.home(), R.home("share"), file.path(R.home("etc"), "Renviron"),
      .libPaths(), shared_library_folders()
    ))),
    environment = c(
      FIXED_SETTINGS,
      as.list(Sys.getenv(c("R_HOME", "R_ARCH", "R_SHARE_DIR"))),
      LD_LIBRARY_PATH = library_search_path(),
      R_LIBS = paste(.libPaths(), collapse = ":"),
      REFEREE_R_ADAPTER = file.path(home, "adapter"),
      REFEREE_R_PLAN = json_write(plan)
    )
  )
}
