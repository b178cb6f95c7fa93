# Plays one match. It is one expression, and the last: browser() reads whatever follows it.
# Nothing here looks through the global environment, so a bot may define whatever names it likes.
local(envir = new.env(parent = baseenv()), {
  for (file in dir(Sys.getenv("REFEREE_R_ADAPTER"), full.names = TRUE)) {
    sys.source(file, environment())
  }
  play_match(json_read(Sys.getenv("REFEREE_R_PLAN")))
})
